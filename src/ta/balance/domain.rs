//! Where a unit is when it is shot at.

use super::keys::Keys;
use crate::ta::{Engine, RecordKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Domain {
    Land,
    Air,
    /// On the surface, and so within reach of guns and of torpedoes.
    Sea,
    Underwater,
    /// Above land or water.
    Hover,
}

/// A ship with this draught is taken for a submarine. The truth depends on the height of its model.
const SUBMARINE_DRAUGHT: f64 = 15.0;

impl Domain {
    pub const ALL: [Self; 5] = [Self::Land, Self::Air, Self::Sea, Self::Underwater, Self::Hover];

    /// The kinds of target for which a unit has a figure. A hovercraft is hit as a land unit is.
    pub const TARGETS: [Self; 4] = [Self::Land, Self::Air, Self::Sea, Self::Underwater];

    pub fn of(unit: &Keys<'_>, is_mobile: bool) -> Self {
        if unit.is_set("canfly") {
            return Self::Air;
        }
        let class = is_mobile
            .then(|| unit.record.game.find(RecordKind::MovementClass, &unit.text("movementclass")))
            .flatten()
            .map(Keys::of);
        let class = class.as_ref();
        let needs_water = || class.unwrap_or(unit).number("minwaterdepth") > 0.0;
        if unit.engine == Engine::Spring && is_mobile {
            return Self::of_spring_mover(unit, class);
        }
        if is_mobile && unit.is_set("canhover") {
            Self::Hover
        } else if unit.engine == Engine::Kingdoms {
            if needs_water() || unit.is_set("floater") { Self::Sea } else { Self::Land }
        } else if !needs_water() {
            Self::Land
        } else if is_mobile && unit.number("waterline") >= SUBMARINE_DRAUGHT {
            Self::Underwater
        } else if unit.is_set("floater") || (!is_mobile && unit.text("yardmap").contains(['w', 'C', 'Y'])) {
            Self::Sea
        } else {
            Self::Underwater
        }
    }

    /// Where the class is defined in Lua, its name says as much as it does to the engine.
    fn of_spring_mover(unit: &Keys<'_>, class: Option<&Keys<'_>>) -> Self {
        let name = unit.text("movementclass").to_ascii_lowercase();
        let (is_ship, is_hover) = match class.map(|class| class.number("speedmodclass")) {
            Some(kind) => (kind == 3.0, kind == 2.0),
            None => (name.contains("boat") || name.contains("ship"), name.contains("hover")),
        };
        let dives =
            || class.is_some_and(|class| class.is_set("submarine")) || unit.number("waterline") >= SUBMARINE_DRAUGHT;
        match (is_ship, is_hover) {
            (true, _) if dives() => Self::Underwater,
            (true, _) => Self::Sea,
            (_, true) => Self::Hover,
            _ => Self::Land,
        }
    }

    pub fn is_in_water(self) -> bool {
        matches!(self, Self::Sea | Self::Underwater)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Land => "ground",
            Self::Air => "air",
            Self::Sea => "sea",
            Self::Underwater => "underwater",
            Self::Hover => "hover",
        }
    }
}
