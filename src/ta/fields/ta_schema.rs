//! The keys of a map's `[Schema N]`, as Total Annihilation 3.1 reads them.

use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    text("type", "Game the schema is for: Network 1 to Network 4, or a campaign's Easy, Medium or Hard.")
        .bytes(31).core(),
    text("aiprofile", "File in ai that guides computer players.").or_text("default").bytes(255).core(),

    // Resources
    int("surfacemetal", U8, "Metal in each cell of ground that has no deposit.").core(),
    int("humanmetal", I32, "Metal, and room for it, that the player begins a campaign mission with.").core(),
    int("humanenergy", I32, "Energy, and room for it, that the player begins a campaign mission with.").core(),
    int("computermetal", I32, "Metal, and room for it, that the enemy begins a campaign mission with."),
    int("computerenergy", I32, "Energy, and room for it, that the enemy begins a campaign mission with."),

    // Meteors
    reference("meteorweapon", Target::Weapon, "Weapon that rains down as meteors; without one there are none.")
        .bytes(31),
    int("meteorradius", I32, "Pixels over which the meteors of one shower scatter."),
    float("meteordensity", "Meteors that fall each second of a shower."),
    float("meteorduration", "Seconds that a meteor shower lasts."),
    float("meteorinterval", "Seconds from the end of one meteor shower to the next."),

    // Written, but ignored
    int("mohometal", I32, "Meant as the metal that deep mines find, but they use the same as any other.").unread(),
];
