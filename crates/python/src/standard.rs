//! Names that Python itself provides.

use std::collections::HashSet;
use std::sync::LazyLock;

use ruff_python_stdlib::builtins::{python_builtins, python_magic_globals};
use ruff_python_stdlib::keyword::is_keyword;

/// The N of the Python 3.N that runs programs.
const MINOR_VERSION: u8 = 14;

/// The modules that a first course uses, and the names that students take from them without the prefix.
const COMMON_MODULES: &[(&str, &str)] = &[
    ("math", "sqrt pi floor ceil factorial gcd lcm sin cos tan log log2 log10 exp hypot radians degrees isqrt inf"),
    ("random", "randint randrange shuffle uniform"),
    ("collections", "Counter defaultdict deque OrderedDict namedtuple"),
    ("itertools", "permutations combinations accumulate groupby zip_longest"),
    ("functools", "reduce lru_cache cmp_to_key"),
    ("heapq", "heappush heappop heapify nlargest nsmallest"),
    ("dataclasses", "dataclass"),
    ("datetime", "timedelta"),
    ("fractions", "Fraction"),
    ("decimal", "Decimal"),
    ("pathlib", "Path"),
    ("copy", "deepcopy"),
    ("time", "sleep"),
    ("enum", "Enum"),
    ("abc", "ABC abstractmethod"),
];
const OTHER_MODULES: &str = "asyncio bisect calendar cmath csv doctest hashlib io json logging operator os pickle \
    pprint re statistics string sys textwrap turtle typing unittest";

pub const MUTATING_METHODS: &[&str] = &[
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "clear",
    "sort",
    "reverse",
    "add",
    "discard",
    "update",
    "setdefault",
];

/// Those that give a new text or an answer, and leave the text itself alone.
pub const TEXT_METHODS: &[&str] = &[
    "lower",
    "upper",
    "title",
    "capitalize",
    "swapcase",
    "strip",
    "lstrip",
    "rstrip",
    "replace",
    "isalpha",
    "isdigit",
    "isalnum",
    "isspace",
    "islower",
    "isupper",
    "isnumeric",
];

/// Without keywords such as `True`, and without names such as `__doc__`.
pub fn builtins() -> impl Iterator<Item = &'static str> {
    let all = python_builtins(MINOR_VERSION, false).chain(python_magic_globals(MINOR_VERSION));
    all.filter(|name| !is_keyword(name) && !name.starts_with("__"))
}

pub fn is_builtin(name: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| builtins().collect());
    ALL.contains(name) || (name.starts_with("__") && name.ends_with("__"))
}

pub fn common_modules() -> impl Iterator<Item = &'static str> {
    COMMON_MODULES.iter().map(|(module, _)| *module).chain(OTHER_MODULES.split_whitespace())
}

/// Whether `testpilot_support.judge` gives it to a `class Solution`. Only the usual ones are listed.
pub fn is_given_by_a_judge(name: &str) -> bool {
    let modules = "typing string re operator math itertools functools heapq bisect collections";
    let names = "ListNode TreeNode List Optional Dict Set Tuple Any Union Callable Iterable Iterator Deque DefaultDict \
        Sequence cache bisect_left bisect_right insort product pairwise chain comb perm prod xor ascii_lowercase \
        ascii_uppercase ascii_letters digits heapreplace heappushpop itemgetter";
    let is_module = |name: &str| modules.split(' ').any(|it| it == name);
    is_module(name) || names.split_whitespace().any(|it| it == name) || module_providing(name).is_some_and(is_module)
}

pub fn module_providing(name: &str) -> Option<&'static str> {
    COMMON_MODULES.iter().find(|(_, names)| names.split(' ').any(|known| known == name)).map(|(module, _)| *module)
}

/// The one name that `wrong` is a likely misspelling of.
pub fn nearest_name<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let allowed = match wrong.chars().count() {
        0..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let wrong_plain = plain(wrong);
    let distances = names.into_iter().map(|name| (strsim::damerau_levenshtein(&wrong_plain, &plain(name)), name));
    let mut near: Vec<_> = distances.filter(|(distance, name)| *distance <= allowed && *name != wrong).collect();
    near.sort_unstable();
    near.dedup();
    match near[..] {
        [(best, name), (next, _), ..] => (best < next).then_some(name),
        _ => near.first().map(|(_, name)| *name),
    }
}
