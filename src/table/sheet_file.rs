//! Opens a CSV file or a workbook.

use std::path::Path;

use super::{Sheet, csv, xlsx};
use crate::error::{Error, Result, refuse};
use crate::files;

impl Sheet {
    /// Reads the table whose header has one of the `indexes`. CSV is UTF-8 unless `encoding` names another.
    pub fn open(path: &Path, encoding: Option<&str>, indexes: &[&str]) -> Result<Self> {
        let (name, bytes) = (path.display().to_string(), files::read(path)?);
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let sheet = match &*extension {
            "xlsx" | "xlsm" => xlsx::read(&name, &bytes, indexes)?,
            "xls" | "xlsb" | "ods" | "parquet" | "json" => {
                refuse!("{name} cannot be applied; save it as .xlsx or .csv")
            }
            _ => {
                csv::read(&name, &bytes, encoding.map_or(Ok(encoding_rs::UTF_8), files::encoding_for_label)?, indexes)?
            }
        };
        let wanted = || indexes.iter().map(|index| format!("'{index}'")).collect::<Vec<_>>().join(" or ");
        sheet
            .ok_or_else(|| Error::Refused(format!("{name} has no header row with a column {} beside others", wanted())))
    }
}
