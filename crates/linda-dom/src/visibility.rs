//! What a person can see.

use wasm_bindgen::prelude::*;

use crate::dom::{Dynamic, Element, Memo, document, leading_number, object};

/// A wide table may put a field beyond the edge that the text runs towards, but not this far.
const FAR_PX: f64 = 3_000.0;
const FAINTEST: f64 = 0.05;
const WHITE: Colour = Colour { channels: [1.0; 3], alpha: 1.0 };

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Element)]
    type Checked;

    #[wasm_bindgen(method, final, catch, js_class = "Element", js_name = checkVisibility)]
    fn check_visibility(this: &Checked, options: &JsValue) -> Result<bool, JsValue>;
}

thread_local! {
    static BY_CSS: JsValue = object(&[("checkVisibilityCSS", true.into())]);
    static MAY_HIDE: Memo = const { Memo::new() };
    static GROUNDS: Memo = const { Memo::new() };
}

/// Whether the browser draws it at all, however small or faint.
pub fn is_drawn(element: &Element) -> bool {
    let is_drawn_itself = BY_CSS.with(|options| element.unchecked_ref::<Checked>().check_visibility(options));
    is_drawn_itself.unwrap_or_else(|_| element.call("getClientRects", &[]).get_number("length") > 0.0)
        || (element.style().of("display") == "contents" && element.parent().is_some_and(|parent| is_drawn(&parent)))
}

pub fn has_size(element: &Element) -> bool {
    let rect = element.rect();
    rect.width > 2.0 && rect.height > 2.0
}

/// Whether it is drawn, and takes up room.
pub fn is_shown(element: &Element) -> bool {
    is_drawn(element) && has_size(element)
}

/// Whether a person could see it, after scrolling. Traps for robots fail one of these tests.
pub fn is_visible(element: &Element) -> bool {
    is_shown(element)
        && !is_shrunk(element)
        && !is_off_page(element)
        && !element.is_within("[inert]")
        && !element.layers().take(3).any(|layer| is_cut_away(&layer))
        && (MAY_HIDE.with(|memo| memo.nearest(element, may_hide)).is_none() || !is_hidden_by_layer(element))
}

/// Most elements have no such layer around them, and need no closer look.
fn may_hide(layer: &Element) -> bool {
    is_faint(layer) || hides_overflow(layer) || layer.is("iframe")
}

fn is_hidden_by_layer(element: &Element) -> bool {
    let layers: Vec<Element> = element.layers().collect();
    // A dialog or a pop-up escapes the box that it is written in.
    let is_shut_in = |shut: usize| !layers.iter().take(shut).any(|layer| layer.style().of("position") == "fixed");
    layers.iter().any(is_transparent)
        || layers.iter().position(|layer| hides_overflow(layer) && !layer.is("html,body")).is_some_and(is_shut_in)
        || layers.iter().skip(1).find(|layer| layer.is("iframe")).is_some_and(|frame| !is_visible(frame))
}

/// A text box of no size still has its border and padding.
fn is_shrunk(element: &Element) -> bool {
    element.is("input:read-write,textarea")
        && element.get_number("clientWidth") < 6.0
        && element.get_number("clientHeight") < 6.0
}

pub fn is_off_page(element: &Element) -> bool {
    let (rect, window) = (element.rect(), element.window());
    let (width, height) = (window.get_number("innerWidth"), window.get_number("innerHeight"));
    // No scrolling brings a fixed box into view.
    if (rect.left >= width || rect.top >= height) && element.style().of("position") == "fixed" {
        return true;
    }
    if rect.right() > 0.0 && rect.bottom() > 0.0 && rect.left < width {
        return false;
    }
    let scrolled = |key| element.ancestors().map(|layer| layer.get_number(key)).sum::<f64>();
    let (before, after) = if element.style().of("direction") == "rtl" { (FAR_PX, 0.0) } else { (0.0, FAR_PX) };
    let sideways = scrolled("scrollLeft");
    rect.right() + sideways <= -before
        || rect.left + sideways >= width + after
        || rect.bottom() + scrolled("scrollTop") <= 0.0
}

pub fn is_faint(element: &Element) -> bool {
    element.style().number("opacity").is_some_and(|opacity| opacity < FAINTEST)
}

pub fn is_animated(element: &Element) -> bool {
    element.call("getAnimations", &[]).get_number("length") > 0.0
}

/// Whether something in it is sliding to a new place, or is about to.
pub fn is_in_transition(element: &Element) -> bool {
    let animations = js_sys::Array::from(&element.call("getAnimations", &[object(&[("subtree", true.into())])]));
    let slides = |animation: JsValue| {
        let moved = animation.prop("effect").get_element("target");
        let runs_once = || {
            animation.has("animationName")
                && animation.get_text("playState") == "running"
                && animation.prop("effect").call("getTiming", &[]).get_number("iterations") == 1.0
        };
        (animation.get_text("transitionProperty") == "transform" || runs_once())
            && moved.is_some_and(|moved| moved.rect().height > 100.0)
    };
    animations.iter().any(slides) || element.contains_any("[class*=-leave-active],[class*=-exit-active]")
}

/// A whole form that fades in on scrolling, or a part that is fading in now, is not hidden.
fn is_transparent(layer: &Element) -> bool {
    is_faint(layer) && !layer.is("form,:has(form)") && !is_animated(layer)
}

fn is_cut_away(layer: &Element) -> bool {
    let style = layer.style();
    let (clip, path) = (style.of("clip"), style.of("clip-path"));
    (clip.starts_with("rect") && clip.replace("1px", "0px").replace(',', "").starts_with("rect(0px 0px"))
        || ["inset(50%)", "inset(100%)", "circle(0px", "circle(0%"].iter().any(|shape| path.starts_with(shape))
}

/// Whether it has no size, and shows nothing of what is in it.
pub fn hides_overflow(element: &Element) -> bool {
    let style = element.style();
    style.of("overflow") != "visible"
        && !has_size(element)
        && !matches!(style.of("display").as_str(), "contents" | "inline")
}

/// Whether it is drawn as a box, with a border or a shadow.
pub fn has_edge(element: &Element) -> bool {
    let style = element.style();
    (style.of("border-bottom-width") != "0px" || style.of("box-shadow") != "none")
        && style.of("opacity") != "0"
        && has_size(element)
}

/// A computed colour. Each part runs from 0 to 1.
#[derive(Clone, Copy)]
pub struct Colour {
    pub channels: [f64; 3],
    pub alpha: f64,
}

impl Colour {
    /// `None` where the property is no colour, as a `fill` may be.
    pub fn of(element: &Element, property: &'static str) -> Option<Self> {
        let colour = element.style().of(property);
        let Some(rest) = colour.strip_prefix("rgb") else { return Self::painted(&colour) };
        let (_, numbers) = rest.split_once('(')?;
        let mut numbers = numbers.split(',').filter_map(leading_number);
        let channels = [numbers.next()?, numbers.next()?, numbers.next()?].map(|channel| channel / 255.0);
        Some(Self { channels, alpha: numbers.next().unwrap_or(1.0) })
    }

    /// A colour in another space, such as `oklch()`, as the browser draws it.
    fn painted(colour: &str) -> Option<Self> {
        thread_local! {
            static PIXEL: JsValue = {
                let canvas = document().call("createElement", &["canvas".into()]);
                canvas.call("getContext", &["2d".into(), object(&[("willReadFrequently", true.into())])])
            };
        }
        if !colour.ends_with(')') || colour.starts_with("url") {
            return None;
        }
        let area = [0, 0, 1, 1].map(JsValue::from);
        let bytes = PIXEL.with(|pixel| {
            pixel.call("clearRect", &area);
            pixel.set("fillStyle", &colour.into());
            pixel.call("fillRect", &area);
            pixel.call("getImageData", &area).prop("data")
        });
        let part = |at: u32| bytes.call("at", &[at.into()]).as_f64().map(|byte| byte / 255.0);
        Some(Self { channels: [part(0)?, part(1)?, part(2)?], alpha: part(3)? })
    }

    /// 0 for a grey.
    pub fn saturation(self) -> f64 {
        self.channels.into_iter().fold(0.0, f64::max) - self.channels.into_iter().fold(1.0, f64::min)
    }

    fn lightness(self) -> f64 {
        self.channels.iter().sum::<f64>() / 3.0
    }
}

pub fn has_background(element: &Element) -> bool {
    Colour::of(element, "background-color").is_none_or(|colour| colour.alpha > 0.0)
}

/// The nearest layer that paints over what is behind the element.
fn ground_of(element: &Element) -> Option<Element> {
    let paints = |layer: &Element| Colour::of(layer, "background-color").is_none_or(|colour| colour.alpha > 0.5);
    GROUNDS.with(|memo| memo.nearest(element, paints))
}

/// The colour behind the element's text, where that can be told.
fn paper_of(element: &Element) -> Option<Colour> {
    match ground_of(element) {
        Some(ground) => Colour::of(&ground, "background-color"),
        // The canvas is dark where the page asks for that, and then so is its default text.
        None => Some(WHITE).filter(|_| !element.style().of("color-scheme").contains("dark")),
    }
}

/// How far the text's lightness is from its background's, from 0 to 1.
pub fn contrast(element: &Element) -> f64 {
    let Some(ink) = Colour::of(element, "color") else { return 1.0 };
    let distance = paper_of(element)
        .map_or(ink.lightness().max(1.0 - ink.lightness()), |paper| (ink.lightness() - paper.lightness()).abs());
    distance * ink.alpha * element.style().number("opacity").unwrap_or(1.0)
}

/// Whether the text has no colour, or so nearly that of its background that nobody can read it.
pub fn blends_in(holder: &Element) -> bool {
    let Some(ink) = Colour::of(holder, "color") else { return false };
    let paper = paper_of(holder).map(|paper| paper.channels);
    let distance =
        |paper: [f64; 3]| ink.channels.iter().zip(paper).map(|(ink, paper)| (ink - paper).abs()).fold(0.0, f64::max);
    let is_on_picture = || {
        let ground = ground_of(holder);
        let mut layers = holder.layers().take_while(|layer| Some(layer) != ground.as_ref()).chain(ground.clone());
        layers.any(|layer| {
            let lies_under = |picture: &Element| !holder.holds(picture) && picture.rect().overlaps(holder.rect());
            layer.style().of("background-image") != "none"
                || layer.all(":scope > :is(img,video,canvas,svg,picture)").iter().any(lies_under)
        })
    };
    ink.alpha == 0.0 || (paper.is_some_and(|paper| distance(paper) * ink.alpha < FAINTEST) && !is_on_picture())
}

/// Whether all the text in the element [blends in](blends_in).
pub fn is_camouflaged(element: &Element) -> bool {
    blends_in(element) && element.all("*").iter().all(blends_in)
}
