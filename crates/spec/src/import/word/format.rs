//! The formatting of paragraphs and runs, which is set directly or comes from named styles.

use std::collections::HashMap;

use lazy_regex::regex;
use roxmltree::Node;

use super::{attribute, child, value};
use crate::import::appearance::{hex_colour, is_monospace};

const MAX_STYLE_CHAIN: usize = 12;

/// `None` leaves a property as it is inherited.
#[derive(Clone, Copy, Default)]
pub struct Format {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub hidden: Option<bool>,
    pub raised: Option<bool>,
    pub monospace: Option<bool>,
    pub colour: Option<[u8; 3]>,
    pub heading: Option<bool>,
    pub list_item: Option<bool>,
    pub space_before: Option<bool>,
    pub space_after: Option<bool>,
    /// Whether paragraphs of this style have no space between them.
    pub close_set: Option<bool>,
}

impl Format {
    /// Reads the properties of a style, a paragraph or a run.
    fn of(node: Node) -> Self {
        let switch = |parent, name| {
            child(parent, name).map(|found| !matches!(attribute(found, "val"), Some("0" | "false" | "off" | "none")))
        };
        let mut format = Self::default();
        if let Some(run) = child(node, "rPr") {
            format.bold = switch(run, "b");
            format.italic = switch(run, "i");
            format.underline = switch(run, "u").or(switch(run, "highlight"));
            format.hidden = switch(run, "vanish");
            format.raised = value(run, "vertAlign").map(|place| place == "superscript");
            let font =
                child(run, "rFonts").and_then(|fonts| attribute(fonts, "asciiTheme").or(attribute(fonts, "ascii")));
            format.monospace = font.map(is_monospace);
            format.colour = value(run, "color").map(|digits| hex_colour(digits).unwrap_or_default());
        }
        if let Some(paragraph) = child(node, "pPr") {
            let space = |side| Some(attribute(child(paragraph, "spacing")?, side)? != "0");
            format.heading = value(paragraph, "outlineLvl").map(|level| level != "9");
            format.list_item = child(paragraph, "numPr").map(|list| value(list, "numId") != Some("0"));
            (format.space_before, format.space_after) = (space("before"), space("after"));
            format.close_set = switch(paragraph, "contextualSpacing");
        }
        format
    }

    fn over(self, base: Self) -> Self {
        Self {
            bold: self.bold.or(base.bold),
            italic: self.italic.or(base.italic),
            underline: self.underline.or(base.underline),
            hidden: self.hidden.or(base.hidden),
            raised: self.raised.or(base.raised),
            monospace: self.monospace.or(base.monospace),
            colour: self.colour.or(base.colour),
            heading: self.heading.or(base.heading),
            list_item: self.list_item.or(base.list_item),
            space_before: self.space_before.or(base.space_before),
            space_after: self.space_after.or(base.space_after),
            close_set: self.close_set.or(base.close_set),
        }
    }

    /// What the name of a style says, since its definition may be missing.
    fn named(name: &str) -> Self {
        let is_code = regex!(r"(?i)^(?:source ?code|code|verbatim|html ?(?:pre|code)|preformatted)").is_match(name);
        let is_heading = regex!(r"(?i)^(?:heading ?[1-9]|title)$").is_match(name);
        Self { monospace: is_code.then_some(true), heading: is_heading.then_some(true), ..Self::default() }
    }
}

#[derive(Default)]
pub struct Styles<'a> {
    /// Each with the style that it is based on.
    by_id: HashMap<&'a str, (Format, Option<&'a str>)>,
    default_paragraph: Option<&'a str>,
    defaults: Format,
}

impl<'a> Styles<'a> {
    pub fn new(root: Option<Node<'a, '_>>) -> Self {
        let mut styles = Self::default();
        let Some(root) = root else {
            styles.defaults.space_after = Some(true);
            return styles;
        };
        for defaults in child(root, "docDefaults").iter().flat_map(Node::children) {
            styles.defaults = Format::of(defaults).over(styles.defaults);
        }
        for style in root.children() {
            let Some(id) = attribute(style, "styleId") else { continue };
            let format = Format::of(style).over(Format::named(value(style, "name").unwrap_or(id)));
            styles.by_id.insert(id, (format, value(style, "basedOn")));
            if attribute(style, "type") == Some("paragraph")
                && matches!(attribute(style, "default"), Some("1" | "true"))
            {
                styles.default_paragraph = Some(id);
            }
        }
        styles
    }

    fn resolve(&self, mut id: Option<&'a str>) -> Format {
        let mut format = Format::default();
        for _ in 0..MAX_STYLE_CHAIN {
            let Some(name) = id else { break };
            let base;
            (base, id) = self.by_id.get(name).copied().unwrap_or_else(|| (Format::named(name), None));
            format = format.over(base);
        }
        format
    }

    pub fn paragraph(&self, paragraph: Node<'a, '_>) -> Format {
        let id = child(paragraph, "pPr").and_then(|properties| value(properties, "pStyle"));
        Format::of(paragraph).over(self.resolve(id.or(self.default_paragraph))).over(self.defaults)
    }

    pub fn run(&self, run: Node<'a, '_>, paragraph: Format) -> Format {
        let id = child(run, "rPr").and_then(|properties| value(properties, "rStyle"));
        // The colours of links and of highlighted code mark no typing.
        let id = id.filter(|id| *id != "Hyperlink" && !id.ends_with("Tok"));
        Format::of(run).over(self.resolve(id)).over(paragraph)
    }
}
