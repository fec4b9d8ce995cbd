//! What an element's name and attributes say about how it is shown.

use std::collections::HashSet;

use dom_query::NodeRef;
use lazy_regex::regex;

use crate::import::appearance::{Appearance, HIGHLIGHTING_COLOURS, hex_colour, is_monospace, is_vivid};

pub struct Element {
    pub name: String,
    /// In lower case, with the `color` and `face` attributes added as properties.
    style: String,
    class: String,
}

impl Element {
    pub fn new(node: &NodeRef) -> Option<Self> {
        let name = node.node_name()?.to_string();
        let mut style = node.attr_or("style", "").to_string();
        if name == "font" {
            style += &format!(";color:{};font-family:{}", node.attr_or("color", ""), node.attr_or("face", ""));
        }
        Some(Self { name, style: style.to_ascii_lowercase(), class: node.attr_or("class", "").to_string() })
    }

    fn property(&self, name: &str) -> &str {
        let declarations = self.style.split(';').filter_map(|declaration| declaration.split_once(':'));
        let mut values = declarations.filter(|(key, value)| key.trim() == name && !value.trim().is_empty());
        values.next_back().map_or("", |(_, value)| value.trim().trim_end_matches("!important").trim_end())
    }

    fn has_class(&self, names: &[&str]) -> bool {
        self.class.split_whitespace().any(|class| names.contains(&class))
    }

    /// Formulas are in a page twice: as a drawing that is hidden from screen readers, and as text.
    pub fn is_skipped(&self, node: &NodeRef) -> bool {
        const NAMES: [&str; 16] = [
            "head",
            "script",
            "style",
            "nav",
            "footer",
            "button",
            "noscript",
            "template",
            "svg",
            "select",
            "iframe",
            "annotation",
            "annotation-xml",
            "title",
            "del",
            "video",
        ];
        const CLASSES: [&str; 9] = [
            "MathJax_Preview",
            "katex-html",
            "headerlink",
            "linenos",
            "lineno",
            "gutter",
            "sr-only",
            "visually-hidden",
            "input-output-copier",
        ];
        NAMES.contains(&self.name.as_str())
            || self.has_class(&CLASSES)
            || node.has_attr("hidden")
            || node.attr("aria-hidden").is_some_and(|value| &*value == "true")
            || self.property("display") == "none"
            || self.property("visibility") == "hidden"
    }

    pub fn keeps_spaces(&self) -> bool {
        matches!(self.property("white-space"), "pre" | "pre-wrap" | "break-spaces")
    }

    pub fn is_code_block(&self) -> bool {
        matches!(self.name.as_str(), "pre" | "textarea" | "xmp" | "listing")
            || (self.name == "div" && self.keeps_spaces() && is_monospace(self.property("font-family")))
    }

    fn colour(&self) -> Option<&str> {
        let value = self.property("color");
        let stands_out = if let Some(digits) = value.strip_prefix('#') {
            hex_colour(digits).is_some_and(is_vivid)
        } else if let Some(parts) = regex!(r"^rgba?\(\s*([0-9]+)[, ]+([0-9]+)[, ]+([0-9]+)").captures(value) {
            is_vivid([1, 2, 3].map(|at| parts[at].parse().unwrap_or(u8::MAX)))
        } else {
            regex!("^[a-z]*(?:red|green|blue|orange|purple|magenta|teal|maroon|navy|brown|crimson|cyan|lime|violet)$")
                .is_match(value)
        };
        stands_out.then_some(value)
    }

    /// How its content looks, within an element that looks like `outer`.
    pub fn appearance(&self, outer: Appearance, counts_colour: bool) -> Appearance {
        let weight = self.property("font-weight");
        let is_bold = weight.starts_with("bold") || weight.parse().is_ok_and(|weight: u32| weight >= 600);
        let is_marked = match self.name.as_str() {
            // Some editors wrap all that is copied in a `<b>` that is not bold.
            "b" | "strong" => weight.is_empty() || is_bold,
            "i" | "em" | "u" | "ins" | "mark" | "kbd" => true,
            "span" | "font" | "code" | "tt" | "samp" => {
                is_bold
                    || self.property("font-style") == "italic"
                    || self.property("text-decoration").contains("underline")
                    || (counts_colour && self.colour().is_some())
                    || self.has_class(&["input", "user-input", "userinput", "stdin", "typed"])
            }
            _ => false,
        };
        let is_code =
            matches!(self.name.as_str(), "code" | "tt" | "samp") || is_monospace(self.property("font-family"));
        Appearance { emphasis: outer.emphasis || is_marked, code: outer.code || is_code }
    }
}

pub fn is_highlighted(block: &NodeRef) -> bool {
    let mut colours = HashSet::new();
    for element in block.descendants_it().filter_map(|node| Element::new(&node)) {
        colours.extend(element.colour().map(str::to_owned));
    }
    colours.len() >= HIGHLIGHTING_COLOURS
}

/// The appearance that an opening tag in Markdown gives, if it is really HTML.
pub fn inline_appearance(name: &str, tag: &str) -> Option<Appearance> {
    let names =
        regex!("^(?:a|b|i|u|p|em|tt|ul|ol|li|var|kbd|sub|sup|ins|pre|div|code|samp|span|font|mark|small|strong)$");
    if !names.is_match(name) {
        return None;
    }
    let mut element = Element { name: name.to_owned(), style: String::new(), class: String::new() };
    for found in regex!(r#"(?i)\b(style|color|class)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#).captures_iter(tag) {
        let value = found.iter().flatten().last()?.as_str().to_ascii_lowercase();
        match found[1].to_ascii_lowercase().as_str() {
            "class" => element.class = value,
            "color" => element.style += &format!(";color:{value}"),
            _ => element.style += &format!(";{value}"),
        }
    }
    Some(element.appearance(Appearance::default(), true))
}
