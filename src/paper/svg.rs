//! Writing pages as SVG.

use std::fmt::Write;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesStart, BytesText, Event};

use super::page::{PrintedPageElement, PrintoutPage, TextLine, stacked_size};
use crate::chart::{Colour, FONTS, Point, Shape, Typeface};

type XmlWriter = quick_xml::Writer<Vec<u8>>;

const NAMESPACE: (&str, &str) = ("xmlns", "http://www.w3.org/2000/svg");

/// An SVG file with the pages one under another, and the fonts embedded.
pub fn of_pages(pages: &[PrintoutPage], label: &str) -> io::Result<Vec<u8>> {
    let Point { x: width, y: height } = stacked_size(pages);
    let mut xml = XmlWriter::new_with_indent(Vec::new(), b' ', 0);
    xml.create_element("svg")
        .with_attribute(NAMESPACE)
        .with_attribute(("width", &*format!("{width:.1}pt")))
        .with_attribute(("height", &*format!("{height:.1}pt")))
        .with_attribute(("viewBox", &*format!("0 0 {width:.1} {height:.1}")))
        .write_inner_content(|xml| {
            if !label.is_empty() {
                xml.create_element("desc").write_text_content(BytesText::new(label))?;
            }
            xml.create_element("style").write_text_content(BytesText::from_escaped(font_style_sheet()))?;
            let mut top = 0.0;
            for page in pages {
                write_page(xml, page, top)?;
                top += page.size.y;
            }
            Ok(())
        })?;
    Ok(xml.into_inner())
}

/// An SVG picture of `marks` alone, with no background and no embedded fonts.
pub fn of_marks(size: Point, marks: &[PrintedPageElement]) -> io::Result<Vec<u8>> {
    let mut xml = XmlWriter::new(Vec::new());
    xml.create_element("svg")
        .with_attribute(NAMESPACE)
        .with_attribute(("width", &*size.x.to_string()))
        .with_attribute(("height", &*size.y.to_string()))
        .write_inner_content(|xml| write_marks(xml, marks))?;
    Ok(xml.into_inner())
}

/// CSS that embeds the game's fonts, since whoever opens an SVG is unlikely to have them.
pub fn font_style_sheet() -> String {
    let faces = [("EB Garamond", "normal"), ("EB Garamond", "italic"), ("EB Garamond SC", "normal")];
    let rule = |((family, style), font)| {
        let source = format!("url(data:font/ttf;base64,{})", BASE64_STANDARD.encode(font));
        format!("@font-face {{ font-family: '{family}'; font-style: {style}; src: {source}; }}\n")
    };
    faces.into_iter().zip(FONTS).map(rule).collect()
}

fn write_page(xml: &mut XmlWriter, page: &PrintoutPage, top: f32) -> io::Result<()> {
    let [top, width, height] = [top, page.size.x, page.size.y].map(|length| format!("{length:.1}"));
    let size = [("width", &*width), ("height", &*height)];
    xml.create_element("svg").with_attribute(("y", &*top)).with_attributes(size).write_inner_content(
        |xml| {
            xml.create_element("rect")
                .with_attributes(size)
                .with_attribute(("fill", "#fff"))
                .write_empty()?;
            write_marks(xml, &page.marks)
        },
    )?;
    Ok(())
}

fn write_marks(xml: &mut XmlWriter, marks: &[PrintedPageElement]) -> io::Result<()> {
    for mark in marks {
        match mark {
            PrintedPageElement::Shape(shape) => write_shape(xml, shape)?,
            PrintedPageElement::Picture { jpeg, corner, size } => {
                let mut tag = room("image", *corner, *size);
                tag.push_attribute(("preserveAspectRatio", "none"));
                tag.push_attribute((
                    "href",
                    &*format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(&**jpeg)),
                ));
                xml.write_event(Event::Empty(tag))?;
            }
            PrintedPageElement::Figure { page, corner, scale } => {
                write_figure(xml, room("svg", *corner, page.size * *scale), page)?
            }
            PrintedPageElement::Text(line) => write_text(xml, line)?,
        }
    }
    Ok(())
}

/// A tag with the position and size of its element.
fn room(name: &str, corner: Point, size: Point) -> BytesStart<'_> {
    let mut tag = BytesStart::new(name);
    for (attribute, length) in [("x", corner.x), ("y", corner.y), ("width", size.x), ("height", size.y)] {
        add_number(&mut tag, attribute, length);
    }
    tag
}

/// Writes the page inside `tag`, stretched to fill it.
fn write_figure(xml: &mut XmlWriter, mut tag: BytesStart, page: &PrintoutPage) -> io::Result<()> {
    tag.push_attribute(("viewBox", &*format!("0 0 {:.1} {:.1}", page.size.x, page.size.y)));
    xml.write_event(Event::Start(tag.borrow()))?;
    write_marks(xml, &page.marks)?;
    xml.write_event(Event::End(tag.to_end()))
}

/// The page as an element of a web page, which gives it its size.
pub fn for_a_web_page(page: &PrintoutPage) -> io::Result<String> {
    let mut xml = XmlWriter::new(Vec::new());
    write_figure(&mut xml, BytesStart::new("svg"), page)?;
    String::from_utf8(xml.into_inner()).map_err(io::Error::other)
}

fn write_shape(xml: &mut XmlWriter, shape: &Shape) -> io::Result<()> {
    let mut points = String::new();
    for at in shape.points() {
        write!(points, "{:.2},{:.2} ", at.x, at.y).map_err(io::Error::other)?;
    }
    let mut tag = BytesStart::new(if shape.is_closed() { "polygon" } else { "polyline" });
    tag.push_attribute(("points", points.trim_end()));
    add_style(&mut tag, shape);
    xml.write_event(Event::Empty(tag))
}

fn write_text(xml: &mut XmlWriter, line: &TextLine) -> io::Result<()> {
    let mut tag = BytesStart::new("text");
    add_number(&mut tag, "x", line.at.x);
    add_number(&mut tag, "y", line.at.y);
    if line.degrees != 0.0 {
        tag.push_attribute((
            "transform",
            &*format!("rotate({:.1} {:.2} {:.2})", line.degrees, line.at.x, line.at.y),
        ));
    }
    if line.text.contains("  ") {
        tag.extend_attributes([("xml:space", "preserve"), ("style", "white-space: pre")]);
    }
    let families = match line.style.face {
        Typeface::Capitals => "EB Garamond SC, EB Garamond, Garamond, serif",
        Typeface::Text | Typeface::Italic => "EB Garamond, Garamond, serif",
    };
    tag.push_attribute(("font-family", families));
    add_number(&mut tag, "font-size", line.style.size);
    if line.style.face == Typeface::Italic {
        tag.push_attribute(("font-style", "italic"));
    }
    add_paint(&mut tag, "fill", line.style.ink);
    if let Some(halo) = line.halo {
        add_paint(&mut tag, "stroke", halo);
        add_number(&mut tag, "stroke-width", line.halo_width());
        tag.extend_attributes([("stroke-linejoin", "round"), ("paint-order", "stroke")]);
    }
    xml.write_event(Event::Start(tag.borrow()))?;
    xml.write_event(Event::Text(BytesText::from_escaped(partial_escape(&line.text))))?;
    xml.write_event(Event::End(tag.to_end()))
}

fn add_style(tag: &mut BytesStart, shape: &Shape) {
    match *shape {
        Shape::Fill { colour, .. } => add_paint(tag, "fill", colour),
        Shape::Line { colour, width, .. } => {
            tag.push_attribute(("fill", "none"));
            add_paint(tag, "stroke", colour);
            add_number(tag, "stroke-width", width);
            tag.extend_attributes([("stroke-linecap", "round"), ("stroke-linejoin", "round")]);
        }
    }
}

/// Sets the colour and opacity of `property`, which is SVG's `fill` or `stroke`.
fn add_paint(tag: &mut BytesStart, property: &str, Colour([red, green, blue, alpha]): Colour) {
    tag.push_attribute((property, &*format!("#{red:02x}{green:02x}{blue:02x}")));
    if alpha < u8::MAX {
        add_number(tag, &format!("{property}-opacity"), f32::from(alpha) / 255.0);
    }
}

fn add_number(tag: &mut BytesStart, attribute: &str, number: f32) {
    tag.push_attribute((attribute, &*format!("{number:.2}")));
}
