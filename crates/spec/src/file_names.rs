//! Finds the names of files in running text.

use lazy_regex::regex;

/// The names of Python and data files in a text.
pub fn file_names(text: &str) -> impl Iterator<Item = &str> {
    let name = regex!(r"[A-Za-z0-9_][A-Za-z0-9_-]*\.(?:py|txt|csv|tsv|json|dat|log|in|out|xml|ini)(?-u:\b)");
    // Not `math.log(2)`, nor `System.out.println`.
    let goes_on = regex!(r"^(?:\(|\.[a-z])");
    name.find_iter(text).filter(move |found| !goes_on.is_match(&text[found.end()..])).map(|found| found.as_str())
}
