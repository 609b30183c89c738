//! The TNT file that goes with a map: its heights, its minimap and the features standing on it.

use crate::files::Encoding;

const TA: usize = 0x2000;
const EARLY_TA: usize = 0x1020;
const KINGDOMS: usize = 0x4000;

/// A feature's name is stored as a 4-byte index, which the games ignore, and 128 bytes of text.
const NAME_RECORD: usize = 132;
const NAME_START: usize = 4;

/// The ground of a map, from Total Annihilation or Kingdoms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// From west to east, in 16-pixel cells.
    pub width: usize,
    /// From north to south, in 16-pixel cells.
    pub height: usize,
    /// A cell lower than this is under water.
    pub sea_level: u32,
    /// One for each cell, row by row from the north-west corner.
    pub heights: Vec<u8>,
    /// For each cell, whether nothing can pass it.
    pub voids: Vec<bool>,
    pub minimap: Option<Minimap>,
    /// Every feature that the file names, placed or not.
    pub feature_names: Vec<String>,
    /// An index into `feature_names`, then the x and z cell of the feature's north-west corner.
    pub features: Vec<(usize, usize, usize)>,
}

/// A small picture of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimap {
    pub width: usize,
    pub height: usize,
    /// Palette indexes, row by row, with any padding to the right of the picture and below it.
    pub pixels: Vec<u8>,
}

/// Where one version of the format keeps things. Positions count from the start of the file.
struct Layout {
    sea_level: usize,
    heights: Grid,
    features: Grid,
    /// Values of a feature cell from this one up mark empty ground, voids and roads.
    first_marker: usize,
    void: usize,
    names: usize,
    minimap: Option<usize>,
}

/// One number for each cell, stored in the bytes `start..end` of records of `stride` bytes.
struct Grid {
    position: usize,
    stride: usize,
    start: usize,
    end: usize,
}

impl Terrain {
    /// Reads a whole TNT file, or says what is wrong with it.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let layout = Layout::read(bytes)?;
        let (width, height) = (header_word(bytes, 0x04)?, header_word(bytes, 0x08)?);
        if width == 0 || height == 0 {
            return Err(format!("the terrain is empty: it measures {width} by {height} cells"));
        }
        let cells = width.saturating_mul(height);
        let heights = layout.heights.values(bytes, cells, "height grid")?.map(|value| value as u8).collect();

        let names = block(bytes, layout.names, header_word(bytes, 0x1C)?, NAME_RECORD, "list of feature names")?;
        let feature_names: Vec<_> = names.chunks(NAME_RECORD).map(feature_name).collect();
        let features = (layout.features.values(bytes, cells, "feature grid")?.enumerate())
            .filter(|&(_, index)| index < feature_names.len().min(layout.first_marker))
            .map(|(cell, index)| (index, cell % width, cell / width))
            .collect();

        let voids = layout.features.values(bytes, cells, "feature grid")?.map(|value| value == layout.void).collect();
        let minimap = layout.minimap.map(|position| Minimap::read(bytes, position)).transpose()?.flatten();
        Ok(Self { width, height, sea_level: layout.sea_level as u32, heights, voids, minimap, feature_names, features })
    }
}

impl Minimap {
    /// None if it has no pixels.
    fn read(bytes: &[u8], position: usize) -> Result<Option<Self>, String> {
        let size = block(bytes, position, 2, 4, "minimap")?;
        let (width, height) = (little_endian(&size[..4]), little_endian(&size[4..]));
        let pixels = block(bytes, position + size.len(), width, height, "minimap")?;
        Ok((!pixels.is_empty()).then(|| Self { width, height, pixels: pixels.to_vec() }))
    }
}

impl Layout {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        let word = |position| header_word(bytes, position);
        let grid = |pointer, stride, start, end| word(pointer).map(|position| Grid { position, stride, start, end });
        let flagged = |pointer| Ok::<_, String>((word(pointer + 4)? & 1 == 1).then_some(word(pointer)?));
        match word(0)? {
            TA => Ok(Self {
                sea_level: word(0x24)?,
                heights: grid(0x10, 4, 0, 1)?,
                features: grid(0x10, 4, 1, 3)?,
                first_marker: 0xFFFB,
                void: 0xFFFC,
                names: word(0x20)?,
                minimap: flagged(0x28)?,
            }),
            EARLY_TA => Ok(Self {
                sea_level: word(0x24)?,
                heights: grid(0x10, 8, 0, 1)?,
                features: grid(0x10, 8, 2, 3)?,
                first_marker: 0xFC,
                void: 0xFC,
                names: word(0x20)?,
                minimap: flagged(0x38)?,
            }),
            KINGDOMS => Ok(Self {
                sea_level: word(0x0C)?,
                heights: grid(0x10, 1, 0, 1)?,
                features: grid(0x14, 2, 0, 2)?,
                first_marker: 0xFFFB,
                void: 0xFFFC,
                names: word(0x18)?,
                minimap: Some(word(0x2C)?).filter(|&position| position != 0),
            }),
            other => {
                Err(format!("not TNT terrain: the version is {other:#x}, not {TA:#x}, {EARLY_TA:#x} or {KINGDOMS:#x}"))
            }
        }
    }
}

impl Grid {
    fn values(&self, bytes: &[u8], cells: usize, what: &str) -> Result<impl Iterator<Item = usize>, String> {
        let records = block(bytes, self.position, cells, self.stride, what)?;
        Ok(records.chunks(self.stride).map(|record| little_endian(&record[self.start..self.end])))
    }
}

fn header_word(bytes: &[u8], position: usize) -> Result<usize, String> {
    block(bytes, position, 1, 4, "header").map(little_endian)
}

/// The bytes of `count` items of `size` bytes each. An empty block may claim to be anywhere.
fn block<'a>(bytes: &'a [u8], position: usize, count: usize, size: usize, what: &str) -> Result<&'a [u8], String> {
    match count.saturating_mul(size) {
        0 => Ok(&[]),
        length => bytes.get(position..position.saturating_add(length)).ok_or_else(|| {
            format!("the terrain is cut short or damaged: its {what} does not fit in the file's {} bytes", bytes.len())
        }),
    }
}

fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Editors leave rubbish after the NUL that ends a name.
fn feature_name(record: &[u8]) -> String {
    let name = record[NAME_START..].split(|&byte| byte == 0).next().unwrap_or_default();
    Encoding::WINDOWS_1252.decode(name).into_owned()
}
