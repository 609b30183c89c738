//! What a picture of a map is made from.

use std::path::Path;

use super::{Engine, Record, Terrain};
use crate::error::{Result, refuse};
use crate::files::{self, Place};

pub(super) const PIXELS_PER_CELL: usize = 16;
/// The unit of a map's `size`.
const PIXELS_PER_SCREEN: usize = 512;
/// TA never shows this many pixels at the east and south edges.
const HIDDEN_MARGIN: (usize, usize) = (32, 128);

type Palette = Vec<[u8; 3]>;

#[derive(Debug)]
pub struct Preview {
    /// Of the playing area, in pixels; none if nothing says.
    pub size: Option<(usize, usize)>,
    /// The pixels in one unit of a start position.
    pub scale: usize,
    /// The playing area: its width, and its red, green and blue bytes row by row.
    pub picture: Option<(usize, Vec<u8>)>,
}

impl Record<'_> {
    /// A map's minimap is in colour if `palette` is given, or if one of the mod's layers has the game's.
    pub fn preview(self, palette: Option<&Path>) -> Result<Preview> {
        let is_kingdoms = self.game.engine == Engine::Kingdoms;
        let scale = if is_kingdoms { PIXELS_PER_CELL } else { 1 };
        let given = palette.map(|path| parse_palette(&files::read(path)?, &path.display())).transpose()?;
        let Some(Terrain { width, height, minimap, .. }) = self.terrain()? else {
            return Ok(Preview { size: self.stated_size(), scale, picture: None });
        };
        let margin = if is_kingdoms { (0, 0) } else { HIDDEN_MARGIN };
        let size = (
            (width * PIXELS_PER_CELL).saturating_sub(margin.0).max(1),
            (height * PIXELS_PER_CELL).saturating_sub(margin.1).max(1),
        );
        let palette = if given.is_none() && minimap.is_some() { self.own_palette()? } else { given };
        let picture = minimap.zip(palette).map(|(minimap, palette)| {
            // TA fits the longer side to the picture's width, and pads the rest.
            let part = |side: usize| if is_kingdoms { usize::MAX } else { minimap.width * side / size.0.max(size.1) };
            let (columns, rows) = (part(size.0).min(minimap.width), part(size.1).min(minimap.height));
            let rows = minimap.pixels.chunks(minimap.width.max(1)).take(rows);
            (
                columns,
                rows.flat_map(|row| row[..columns].iter().flat_map(|&index| palette[usize::from(index)]))
                    .collect::<Vec<_>>(),
            )
        });
        Ok(Preview { size: Some(size), scale, picture: picture.filter(|(_, bytes)| !bytes.is_empty()) })
    }

    /// From text such as `8 x 6`, which the game ignores.
    fn stated_size(self) -> Option<(usize, usize)> {
        let text = self.section.fold(self.section.field("size")?.value);
        let pixels = |screens: &str| {
            screens
                .trim()
                .parse::<u8>()
                .ok()
                .filter(|&screens| screens > 0)
                .map(|screens| usize::from(screens) * PIXELS_PER_SCREEN)
        };
        text.split_once('x').and_then(|(width, height)| pixels(width).zip(pixels(height)))
    }

    fn own_palette(self) -> Result<Option<Palette>> {
        let kingdom = self.section.field("kingdom").filter(|_| self.game.engine == Engine::Kingdoms);
        let names = match kingdom {
            Some(kingdom) => vec![format!("{}.pcx", self.section.fold(kingdom.value))],
            None => vec!["palette.pal".to_owned(), "palette.pcx".to_owned()],
        };
        let find = |name: &String| {
            self.game.setup.layers.iter().rev().find_map(|layer| {
                let folder = layer.folders.iter().find(|folder| folder.name.eq_ignore_ascii_case("palettes"))?;
                let mut files = layer.folder.list(folder).ok()?.files.into_iter();
                files.find(|file| file.file_name().eq_ignore_ascii_case(name)).map(|file| layer.place(file))
            })
        };
        let read = |place: Place, bytes: Result<Vec<u8>>| match bytes? {
            bytes if bytes.is_empty() => Ok(None),
            bytes => parse_palette(&bytes, &place).map(Some),
        };
        files::read_each(names.iter().filter_map(find).collect(), |place| place, read)
            .into_iter()
            .find_map(Result::transpose)
            .transpose()
    }
}

/// A `.pal` has four bytes for each colour, and a `.pcx` ends with three for each.
fn parse_palette(bytes: &[u8], name: &dyn std::fmt::Display) -> Result<Palette> {
    const PCX_MARK: u8 = 0x0a;
    let (colours, step) = match bytes.len() {
        1024 => (bytes, 4),
        768 => (bytes, 3),
        length if length > 768 && bytes[0] == PCX_MARK => (&bytes[length - 768..], 3),
        length => refuse!("{name} is no palette: it has {length} bytes, and is neither a .pal of 1024 nor a .pcx"),
    };
    Ok(colours.chunks(step).map(|colour| [colour[0], colour[1], colour[2]]).collect())
}
