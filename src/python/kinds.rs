//! What each kind of view has beside the keys of its file.

use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::balance::{assumptions, name_of, unit_names};
use super::convert::{Object, to_python, to_record, to_records};
use super::errors::warn;
use super::loaded::Loaded;
use super::table::Table;
use super::view::View;
use crate::Error;
use crate::ta::balance::{COMBAT_SHELVES, ENERGY_PER_METAL};
use crate::ta::{Record, RecordKind, Shelf, Terrain};
use crate::table::Type;

const LINKED: &str = "gamedefs._linked";

macro_rules! views {
    ($($(#[$doc:meta])* $class:ident for $kind:ident, with [$($attribute:literal),*];)*) => {
        $(
            $(#[$doc])*
            #[pyclass(frozen, extends = View, module = "gamedefs.ta")]
            pub struct $class;
        )*

        pub fn into_subclass(py: Python<'_>, view: View) -> PyResult<Object<'_>> {
            match view.kind {
                $(RecordKind::$kind => {
                    Ok(Bound::new(py, PyClassInitializer::from(view).add_subclass($class))?.into_any())
                })*
            }
        }

        /// The attributes of a view that are not keys of its file. A pickled view remembers them.
        pub fn own_attributes(kind: RecordKind) -> &'static [&'static str] {
            match kind {
                $(RecordKind::$kind => &["key", "file", "section", $($attribute),*],)*
            }
        }
    };
}

views! {
    /// A unit, from the `[UNITINFO]` of an FBI file.
    Unit for Unit, with ["weapons", "builds", "built_by", "movement", "sounds", "wreck"];
    /// A weapon, from a section of a weapon file.
    Weapon for Weapon, with ["_damage", "used_by", "active"];
    /// A wreck, tree, rock or other thing that stands on a map.
    Feature for Feature, with ["chain"];
    /// The footprint and the limits of depth and slope that several units share.
    MovementClass for MovementClass, with [];
    /// The sounds with which several units answer.
    SoundCategory for SoundCategory, with [];
    /// A playable side.
    Side for Side, with [];
    /// A map, from the `[GlobalHeader]` of an OTA file.
    Map for Map, with ["schemas", "terrain", "_schema_choices"];
    /// One way to play a map.
    Schema for MapSchema, with ["start_positions", "features", "units"];
}

fn view<'py>(py: Python<'py>, game: &Loaded, record: Record<'_>) -> PyResult<Object<'py>> {
    View::live(py, game.clone(), record.kind, record.id)
}

fn optional_view<'py>(py: Python<'py>, game: &Loaded, record: Option<Record<'_>>) -> PyResult<Object<'py>> {
    record.map(|record| view(py, game, record)).transpose()?.into_bound_py_any(py)
}

#[pymethods]
impl Unit {
    /// Its weapons by slot, counted from 1. A name that the game would not find leaves its slot out.
    #[getter]
    fn weapons<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        let weapons = this.as_super().get().attribute(py, "weapons", &[], |unit, game| {
            let weapons = PyDict::new(py);
            for (slot, weapon) in unit.weapons() {
                weapons.set_item(slot, view(py, game, weapon)?)?;
            }
            Ok(weapons.into_any())
        })?;
        py.import(LINKED)?.call_method1("Entries", (this, "weapon", weapons))
    }

    /// The keys of the units that it can build: its build list, then its download entries.
    #[getter]
    fn builds<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "builds", &Shelf::MENUS, |unit, _| unit.builds().into_bound_py_any(py))
    }

    /// The keys of the units that can build it, sorted.
    #[getter]
    fn built_by<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "built_by", &Shelf::MENUS, |unit, _| unit.built_by().into_bound_py_any(py))
    }

    /// The footprint, depth and slope in force: those of its movement class, or else its own.
    #[getter]
    fn movement<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super()
            .get()
            .attribute(py, "movement", &[Shelf::Gamedata], |unit, _| to_record(py, "Movement", &unit.movement()))
    }

    /// Its sound for each event: those of its category, with those of its own `[SOUNDS]` over them.
    #[getter]
    fn sounds<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        let sounds = this
            .as_super()
            .get()
            .attribute(py, "sounds", &[Shelf::Gamedata], |unit, _| unit.sounds().into_bound_py_any(py))?;
        py.import(LINKED)?.call_method1("Entries", (this, "sounds.", sounds))
    }

    /// Its sustained damage per second against the unit `vs`, or else against its main kind of target.
    #[pyo3(signature = (vs = None, *, overrides = None))]
    fn dps(this: &Bound<'_, Self>, vs: Option<&Object<'_>>, overrides: Option<&Object<'_>>) -> PyResult<f64> {
        let (vs, assumptions) = (vs.map(name_of).transpose()?, assumptions(ENERGY_PER_METAL, overrides)?);
        let (dps, warning) =
            this.as_super().get().compute(this.py(), &COMBAT_SHELVES, |unit| unit.dps(vs.as_deref(), &assumptions))?;
        warning.map_or(Ok(()), |warning| warn(this.py(), &warning, 1)).map(|()| dps)
    }

    /// A row for each weapon, with every factor of its DPS, and the reason if it is left out.
    #[pyo3(signature = (vs = None, *, overrides = None))]
    fn explain_dps(this: &Bound<'_, Self>, vs: Option<&Object<'_>>, overrides: Option<&Object<'_>>) -> PyResult<Table> {
        let (vs, assumptions) = (vs.map(name_of).transpose()?, assumptions(ENERGY_PER_METAL, overrides)?);
        let explain = |unit: Record<'_>| unit.explain_dps(vs.as_deref(), &assumptions);
        Ok(Table::of("dps", this.as_super().get().compute(this.py(), &COMBAT_SHELVES, explain)?))
    }

    /// The seconds that one builder, or several together, really take to build it; None if they do no work.
    fn build_seconds(this: &Bound<'_, Self>, by: &Object<'_>) -> PyResult<Option<f64>> {
        let builders = unit_names(by)?;
        this.as_super().get().compute(this.py(), &[], |unit| unit.build_seconds(&builders))
    }

    /// The feature that its Corpse names, or None.
    #[getter]
    fn wreck<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "wreck", &[Shelf::Features], |unit, game| {
            optional_view(py, game, unit.follow("corpse", RecordKind::Feature))
        })
    }
}

#[pymethods]
impl Weapon {
    /// The entries of its `[DAMAGE]`, as a mutable mapping by target with 'default' first.
    #[getter]
    fn damage<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        py.import(LINKED)?.call_method1("Damage", (this,))
    }

    #[getter]
    fn _damage<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "_damage", &[], |weapon, _| {
            let entries = PyDict::new(py);
            for (target, value) in weapon.damage() {
                entries.set_item(target, to_python(py, &value, Type::Float)?)?;
            }
            Ok(entries.into_any())
        })
    }

    /// The keys of the units that carry it, sorted.
    #[getter]
    fn used_by<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "used_by", &[], |weapon, _| weapon.used_by().into_bound_py_any(py))
    }

    /// False if TA loses it: to a later weapon with the same ID, or for want of a usable ID or name.
    #[getter]
    fn active<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "active", &[], |weapon, _| weapon.is_active().into_bound_py_any(py))
    }
}

#[pymethods]
impl Feature {
    /// Its own key, then those of what it becomes each time that it is destroyed.
    #[getter]
    fn chain<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "chain", &[], |feature, _| feature.chain().into_bound_py_any(py))
    }
}

#[pymethods]
impl Map {
    /// The schemas that the game finds: `Schema 0`, `Schema 1` and so on up to the first gap.
    #[getter]
    fn schemas<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "schemas", &[], |map, game| {
            PyList::new(
                py,
                map.schemas().into_iter().map(|schema| view(py, game, schema)).collect::<PyResult<Vec<_>>>()?,
            )
            .map(Bound::into_any)
        })
    }

    /// The schema that the game picks for a number of players or for a campaign's difficulty, or None.
    #[pyo3(signature = (players = None, difficulty = None))]
    fn schema_for<'py>(
        this: &Bound<'py, Self>,
        players: Option<i64>,
        difficulty: Option<&str>,
    ) -> PyResult<Option<Object<'py>>> {
        let choices: Vec<crate::ta::SchemaChoice> = pythonize::depythonize(&Self::_schema_choices(this, this.py())?)?;
        let position = match (players, difficulty) {
            (Some(players @ 0..), None) => crate::ta::schema_for_players(&choices, players as usize),
            (Some(players), None) => return Err(Error::Refused(format!("there cannot be {players} players")).into()),
            (None, Some(difficulty)) => crate::ta::schema_for_difficulty(&choices, difficulty)?,
            _ => return Err(Error::Refused("schema_for() takes either players or difficulty".to_owned()).into()),
        };
        position.map(|position| Self::schemas(this, this.py())?.get_item(position)).transpose()
    }

    #[getter]
    fn _schema_choices<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super()
            .get()
            .attribute(py, "_schema_choices", &[], |map, _| Ok(pythonize::pythonize(py, &map.schema_choices())?))
    }

    /// The size of the playing area, the pixels in one unit of a start position, and the minimap in colour.
    fn _preview<'py>(this: &Bound<'py, Self>, palette: Option<std::path::PathBuf>) -> PyResult<Object<'py>> {
        let preview = this.as_super().get().compute(this.py(), &[], |map| map.preview(palette.as_deref()))?;
        let shaped = |(width, bytes): (usize, Vec<u8>)| {
            let shape = [bytes.len() / 3 / width, width, 3];
            bytes.into_pyarray(this.py()).reshape(shape)
        };
        (preview.size, preview.scale, preview.picture.map(shaped).transpose()?).into_bound_py_any(this.py())
    }

    /// The size, heights, minimap and features of its `.tnt` file, read afresh each time; None without one.
    #[getter]
    fn terrain<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "terrain", &[], |map, _| {
            let Some(Terrain { width, height, sea_level, heights, minimap, feature_names, features, .. }) =
                map.terrain()?
            else {
                return Ok(py.None().into_bound(py));
            };
            let heights = heights.into_pyarray(py).reshape([height, width])?;
            let minimap = minimap
                .map(|minimap| minimap.pixels.into_pyarray(py).reshape([minimap.height, minimap.width]))
                .transpose()?;
            let names = PyList::new(py, feature_names.iter().map(|name| name.to_ascii_lowercase()))?;
            let features = features
                .into_iter()
                .map(|(name, x, z)| Ok((names.get_item(name)?, x, z)))
                .collect::<PyResult<Vec<_>>>()?;
            py.import("gamedefs._records")?
                .call_method1("Terrain", (width, height, sea_level, heights, minimap, names, features))
        })
    }
}

#[pymethods]
impl Schema {
    /// (slot, x, z) for each start position, slot 0 first.
    #[getter]
    fn start_positions<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super()
            .get()
            .attribute(py, "start_positions", &[], |schema, _| schema.start_positions().into_bound_py_any(py))
    }

    /// (feature, x, z) for each feature that it places, in cells of 16 pixels.
    #[getter]
    fn features<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "features", &[], |schema, _| schema.placed_features().into_bound_py_any(py))
    }

    /// The units that it places.
    #[getter]
    fn units<'py>(this: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Object<'py>> {
        this.as_super().get().attribute(py, "units", &[], |schema, _| {
            Ok(to_records(py, "PlacedUnit", &schema.placed_units())?.into_any())
        })
    }
}
