//! The sections and properties that are known. Each game has others besides, so no name is ever an error.

use self::Kind::{Flag, List, Number, Path, Text};
use crate::error::{Error, Result};
use crate::wording::{quote, suggest_or_list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Path,
    List,
    Number,
    Flag,
}

#[derive(Clone, Copy, Debug)]
pub struct KnownProperty {
    pub key: &'static str,
    pub kind: Kind,
    /// True if it stands in a real file, false if modders only report it.
    pub is_seen: bool,
    /// Some that it takes, with a blank between them.
    pub values: &'static str,
    /// BOB documents almost none of them, so this says little more than the name and its uses do.
    pub help: &'static str,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Text => "text",
            Path => "path",
            List => "list",
            Number => "number",
            Flag => "flag",
        }
    }
}

const fn seen(key: &'static str, kind: Kind, help: &'static str) -> KnownProperty {
    KnownProperty { key, kind, is_seen: true, values: "", help }
}

const fn reported(key: &'static str, kind: Kind, help: &'static str) -> KnownProperty {
    KnownProperty { is_seen: false, ..seen(key, kind, help) }
}

impl KnownProperty {
    const fn such_as(self, values: &'static str) -> Self {
        Self { values, ..self }
    }
}

const ONLY_NAME: &str = "Only its name and type are known.";
const CINEMATIC: &str = "The cinematic counterpart of the key without this prefix.";
const REQUIRED: &str = "Attila's BOB is said to require it.";
const TARGET_PATH: KnownProperty = seen("TargetPath", Path, "Where the output goes.");
const PREFAB_ROOT: KnownProperty = seen("PrefabRoot", Path, "By its name, the top folder of the prefabs.");
const TILE_DATABASE: KnownProperty = seen("TileDatabase", Path, "By its name, where the tile database lies.");
const UNPACK_PREFABS: KnownProperty = seen("UnpackPrefabsWithTransformParent", Flag, ONLY_NAME);
const HEIGHT_PATCH: KnownProperty = seen("HeightPatch", Flag, "Known from one mod only; it may have no effect.");

const PACK: &[KnownProperty] = &[
    seen("PackFile", Path, "The archive that takes the files. Several rules can name the same one."),
    seen("PackType", Text, "The kind of archive. Values other than 'mod' are only reported.")
        .such_as("mod release patch boot bink"),
    seen("BasePath", Path, "Given as '/' in rules that lie in subfolders."),
];

const TEXTURE: &[KnownProperty] = &[
    seen("CompressionFormat", Text, "How the texture is compressed.")
        .such_as("dxt1 dxt5 dxt5n dxt1_or_dxt1a dxt1_or_dxt3"),
    seen("Compressor", Text, "By its name, which compressor is used.").such_as("ati"),
    seen("TargetPath", Path, "Where the output goes. The file's path below the rules.bob is said to be added to it."),
    seen("NeedGammaCorrection", Flag, "The kits set it for diffuse, specular and gloss maps, among others."),
    seen("NormalMap", Flag, "The kits set it for normal maps, together with dxt5n."),
    seen("ParallaxMap", Flag, "The kits set it for parallax maps."),
    seen("PremultipliedAlpha", Flag, ONLY_NAME),
    seen("UseHighQualityOneBitAlphaFiltering", Flag, ONLY_NAME),
];

const RIGID_MODEL: &[KnownProperty] = &[
    TARGET_PATH,
    seen("TextureFolder", Path, "By its name, where the model's textures lie."),
    seen("TextureSubFolder", Path, ONLY_NAME),
    seen("LodType", Text, ONLY_NAME).such_as("battle_character battle_terrain_massive"),
    seen("MergingTriObjectsByMaterialIndex", Flag, ONLY_NAME),
    reported("AnimationType", Text, "The name of a skeleton. Left empty, the model has none.").such_as("tree"),
    reported("LODDistance1", Number, "The first distance for a level of detail; 100 if absent."),
    reported("LODDistance2", Number, "The second distance for a level of detail; 200 if absent."),
    reported("LODDistance3", Number, "The third distance for a level of detail; 400 if absent."),
    reported("LODDistance4", Number, "The fourth distance for a level of detail; 500 if absent."),
    reported("IncendiaryRadius", Number, ONLY_NAME),
    reported("TargetFilename", Text, "By its name, what the output is called."),
    reported("TargetExtension", Text, "By its name, the extension of the output."),
    reported("RigidCategory", Text, ONLY_NAME),
    reported("SaveAGF", Flag, ONLY_NAME),
    reported("CreateRigidModelDescriptionFile", Flag, ONLY_NAME),
    reported("UpdateDatabase", Flag, ONLY_NAME),
    reported("SingleLOD", Flag, ONLY_NAME),
    reported("VariableBonesPerVert", Flag, ONLY_NAME),
    reported("DisableAlphaTest", Flag, ONLY_NAME),
    reported("Tree", Flag, "Setting it is said to crash the BOB of Attila."),
];

const ANIMATION: &[KnownProperty] = &[
    reported("AnimationType", Text, "For a skeleton itself, it is 'not_used'.").such_as("not_used"),
    reported("FPS", Number, "By its name, frames per second."),
    KnownProperty { is_seen: false, ..TARGET_PATH },
    reported("ExportAsReferencePose", Flag, ONLY_NAME),
    reported("IgnoreMetadata", Flag, ONLY_NAME),
    reported("CoreTranslations", Flag, ONLY_NAME),
    reported("FaceTranslations", Flag, ONLY_NAME),
    reported("FaceRotations", Flag, ONLY_NAME),
    reported("LeftHandTranslations", Flag, ONLY_NAME),
    reported("LeftHandRotations", Flag, ONLY_NAME),
    reported("RightHandTranslations", Flag, ONLY_NAME),
    reported("RightHandRotations", Flag, ONLY_NAME),
    reported("CinematicAnimationType", Text, CINEMATIC),
    reported("CinematicCoreTranslations", Flag, CINEMATIC),
    reported("CinematicFaceTranslations", Flag, CINEMATIC),
    reported("CinematicFaceRotations", Flag, CINEMATIC),
    reported("CinematicLeftHandTranslations", Flag, CINEMATIC),
    reported("CinematicLeftHandRotations", Flag, CINEMATIC),
    reported("CinematicRightHandTranslations", Flag, CINEMATIC),
    reported("CinematicRightHandRotations", Flag, CINEMATIC),
];

const BUILDING: &[KnownProperty] = &[
    reported("TexturePath", Path, REQUIRED),
    reported("Capacity", Number, REQUIRED),
    reported("HitPoints", Number, REQUIRED),
    reported("AudioMaterial", Text, REQUIRED).such_as("wood stone"),
    reported("Category", Text, REQUIRED).such_as("generic gate fort_wall"),
    reported("animation_type", Text, "Here the key has an underscore, unlike AnimationType elsewhere.")
        .such_as("building"),
    reported("AnimationFPS", Number, "By its name, frames per second."),
    reported("IncendiaryRadius", Number, ONLY_NAME),
    reported("GunType", Text, ONLY_NAME),
    reported("MultipleBuildings", Flag, ONLY_NAME),
    reported("CanBurn", Flag, ONLY_NAME),
    reported("Auxiliary", Flag, ONLY_NAME),
    reported("Joiner", Flag, ONLY_NAME),
    reported("Collision3D", Flag, ONLY_NAME),
];

const TERRAIN: &[KnownProperty] = &[
    TILE_DATABASE,
    PREFAB_ROOT,
    seen("cam_hmap_resolution_scale", Number, ONLY_NAME),
    seen("cam_hmap_samples_per_wu", Number, ONLY_NAME),
    seen("cam_hmap_apply_blur", Flag, ONLY_NAME),
    seen("save_meta_data_map", Flag, ONLY_NAME),
    seen("save_final_tile_map", Flag, ONLY_NAME),
    seen("generate_global_mesh", Flag, ONLY_NAME),
    seen("export_devastation_pieces", Flag, ONLY_NAME),
    HEIGHT_PATCH,
    reported("cam_hmap_blur_kernel", Text, "Only its name is known."),
    reported("cam_hmap_standard_drv", Text, "Only its name is known."),
    reported("cam_hmap_output_target", Text, "Only its name is known."),
];

const TILE: &[KnownProperty] = &[
    seen("TileDatabaseType", Text, ONLY_NAME).such_as("battle"),
    PREFAB_ROOT,
    seen("BMDForEachTagInGroup", List, "Names with commas between them."),
    seen("infield_fixed_vertex_interval", Number, ONLY_NAME),
    seen("outfield_fixed_vertex_interval", Number, ONLY_NAME),
    seen("ProcessSpecialTerrainPropsHeight", Flag, ONLY_NAME),
    UNPACK_PREFABS,
];

pub const SECTIONS: &[(&str, &[KnownProperty])] = &[
    ("Animation", ANIMATION),
    ("AssetGraph", &[seen("Create", Flag, ONLY_NAME), seen("IncludeInRetail", Flag, ONLY_NAME)]),
    ("Building", BUILDING),
    ("Copy", &[seen("TargetPath", Path, "Where the files are copied to. It may start with <retail>.")]),
    ("Entity", &[HEIGHT_PATCH]),
    ("Mesh", &[HEIGHT_PATCH]),
    ("Pack", PACK),
    ("Prefab", &[TARGET_PATH, PREFAB_ROOT, seen("RootFolder", Flag, ONLY_NAME), UNPACK_PREFABS]),
    ("Prop", &[HEIGHT_PATCH]),
    ("RigidModelV2", RIGID_MODEL),
    ("Terrain", TERRAIN),
    ("TerrainTile", &[TILE_DATABASE]),
    ("Texture", TEXTURE),
    ("Tile", TILE),
];

pub fn properties_of(section: &str) -> &'static [KnownProperty] {
    SECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(section)).map_or(&[], |(_, properties)| properties)
}

/// Those of one section or of all, each with the name of its section.
pub fn known_properties(section: Option<&str>) -> Result<Vec<(&'static str, KnownProperty)>> {
    let names = || SECTIONS.iter().map(|(name, _)| *name);
    if let Some(section) = section.filter(|section| properties_of(section).is_empty()) {
        let hint = suggest_or_list(section, names(), |known| format!("; those of {known} are"));
        return Err(Error::Missing(format!("no properties of {} are known{hint}", quote(section))));
    }
    let meant = SECTIONS.iter().filter(|(name, _)| section.is_none_or(|section| name.eq_ignore_ascii_case(section)));
    Ok(meant.flat_map(|&(name, properties)| properties.iter().map(move |&property| (name, property))).collect())
}
