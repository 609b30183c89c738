//! Ryzom's Georges sheets.
