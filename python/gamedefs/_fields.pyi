"""The keys of each kind of view, for editors. `python docs/generate.py` writes this file."""

from typing import Any

class Unit:
    unitname: str
    """Name by which other files know the unit; it also picks the stats file and script."""
    name: str
    """Title that players see."""
    description: str
    """Line of explanation that players see beside the title."""
    side: str
    """Faction the unit belongs to, such as ARM or CORE."""
    category: list[str]
    """Groups the unit is in, for other units' targeting rules."""
    tedclass: str | None
    """Heading under which the map editor lists the unit."""
    objectname: str
    """Model in objects3d/; the game stops if it is missing."""
    buildcostmetal: float
    """Metal needed to build the unit."""
    buildcostenergy: float
    """Energy needed to build the unit."""
    buildtime: float
    """Work needed to build the unit; divide by a builder's workertime for seconds."""
    maxdamage: float
    """Hit points when undamaged."""
    damagemodifier: float
    """Factor on damage taken while the unit's script has it armoured."""
    healtime: float
    """Work per second spent on healing itself, despite the name."""
    immunetoparalyzer: bool
    """Paralyzer weapons do not stun the unit."""
    weapon1: str
    """Weapon in the primary slot."""
    weapon2: str
    """Weapon in the secondary slot."""
    weapon3: str
    """Weapon in the special slot, which the D-gun order fires."""
    explodeas: str
    """Weapon that goes off when the unit is killed."""
    selfdestructas: str
    """Weapon that goes off on self-destruct; explodeas never stands in."""
    selfdestructcountdown: int
    """Seconds from the self-destruct order to the blast."""
    corpse: str
    """Feature left as a wreck; the game stops if it is undefined."""
    kamikaze: bool
    """The unit attacks by self-destructing next to its target."""
    kamikazedistance: float
    """Pixels from its target at which a kamikaze unit detonates."""
    maxvelocity: float
    """Top speed in pixels per tick, at 30 ticks a second."""
    acceleration: float
    """Pixels per tick added to the speed each tick."""
    brakerate: float
    """Pixels per tick taken off the speed each tick; 0 crashes a moving ground unit."""
    turnrate: float
    """Turn per tick, where 65536 is a full circle; 0 crashes a moving ground unit."""
    canmove: bool
    """The unit takes move orders, which on a factory set the rally point."""
    canfly: bool
    """The unit is an aircraft."""
    bmcode: int
    """Whether the unit is a building (0) or mobile (1)."""
    canhover: bool
    """The unit is a hovercraft."""
    floater: bool
    """The unit floats instead of standing on the sea bed."""
    amphibious: bool
    """The unit works both on land and under water."""
    waterline: float
    """Draught of a floating unit, in height units."""
    upright: bool
    """The unit does not tilt with the ground."""
    maneuverleashlength: int
    """Pixels the unit may stray from its post to chase an enemy."""
    moverate1: float
    """Pixels per tick above which the second move animation plays."""
    moverate2: float
    """Pixels per tick above which the third move animation plays."""
    movementclass: str
    """Class that supplies footprint, depth and slope limits."""
    footprintx: int
    """Width in 16-pixel cells, unless a movement class sets it."""
    footprintz: int
    """Length in 16-pixel cells, unless a movement class sets it."""
    yardmap: str
    """What each cell of a building's footprint allows, one letter a cell, row by row."""
    maxwaterdepth: float
    """Deepest water in height units, unless a movement class sets it."""
    minwaterdepth: float
    """Least water in height units, unless a movement class sets it."""
    maxslope: float
    """Greatest rise per cell on land, unless a movement class sets it."""
    maxwaterslope: int
    """Greatest rise per cell under water; it caps maxslope too."""
    badslope: int
    """Rise per cell to avoid on land; only a movement class's counts."""
    badwaterslope: int
    """Rise per cell to avoid under water; only a movement class's counts."""
    sightdistance: float
    """How far the unit sees, in pixels."""
    radardistance: int
    """How far the unit's radar reaches, in pixels."""
    sonardistance: int
    """How far the unit's sonar reaches, in pixels."""
    radardistancejam: int
    """How far the unit jams radar, in pixels."""
    sonardistancejam: int
    """How far the unit jams sonar, in pixels."""
    stealth: bool
    """The unit never shows on radar."""
    istargetingupgrade: bool
    """While switched on, lets its owner's units shoot at radar blips unprompted."""
    cloakcost: float
    """Energy per second to stay cloaked when still; above 0 the unit can cloak."""
    cloakcostmoving: float
    """Energy per second to stay cloaked when moving."""
    mincloakdistance: float
    """Pixels within which an enemy uncloaks the unit; 0 acts as 80."""
    init_cloaked: bool
    """The unit's cloak is switched on from the start."""
    builder: bool
    """The unit builds others and has a build list."""
    workertime: float
    """Work done per second; the game rounds it down to a multiple of 30."""
    builddistance: float
    """Pixels from which the unit can build, repair or capture."""
    buildangle: int
    """Range of random headings for a new unit, where 65536 is a full circle."""
    canreclamate: bool
    """The unit can reclaim and repair."""
    canresurrect: bool
    """The unit can bring wrecks back to life."""
    cancapture: bool
    """The unit can capture enemies."""
    isfeature: bool
    """The unit is replaced by its corpse on completion, as walls are."""
    energymake: float
    """Energy produced per second, even when switched off."""
    energyuse: float
    """Energy used per second while switched on or moving; negative produces it."""
    metalmake: float
    """Metal produced per second, even when switched off."""
    makesmetal: float
    """Metal per second from a building that is switched on and has its energyuse paid."""
    extractsmetal: float
    """Factor that turns the metal under the footprint into metal per second."""
    windgenerator: float
    """Energy per second in full wind, which is a wind speed of 5000."""
    tidalgenerator: float
    """Energy per second for each point of the map's tidalstrength."""
    energystorage: float
    """Energy the unit adds to its owner's storage."""
    metalstorage: float
    """Metal the unit adds to its owner's storage."""
    activatewhenbuilt: bool
    """The unit is switched on when completed."""
    onoffable: bool
    """The unit has an on/off button."""
    wpri_badtargetcategory: Any
    """Single category that weapon1 shoots at last."""
    wsec_badtargetcategory: Any
    """Single category that weapon2 shoots at last."""
    wspe_badtargetcategory: Any
    """Single category that weapon3 shoots at last."""
    nochasecategory: Any
    """Single category that the unit chases only when ordered to."""
    shootme: bool
    """Human players' units open fire on this unit without being ordered to."""
    antiweapons: bool
    """The area that the unit's interceptors cover is drawn as a ring."""
    canattack: bool
    """The unit takes attack orders."""
    canguard: bool
    """The unit takes guard orders."""
    canpatrol: bool
    """The unit takes patrol orders."""
    canstop: bool
    """The unit has a stop button."""
    candgun: bool
    """The unit has a D-gun button, which fires weapon3."""
    standingfireorder: int
    """Fire order when new: 0 hold fire, 1 return fire, 2 fire at will."""
    standingmoveorder: int
    """Move order when new: 0 hold position, 1 manoeuvre, 2 roam."""
    firestandorders: bool
    """The unit has a button for its standing fire order."""
    mobilestandorders: bool
    """The unit has a button for its standing move order."""
    defaultmissiontype: str
    """What the unit does when idle: Standby, VTOL_Standby, Guard_NoMove or Standby_Mine."""
    cruisealt: float
    """Altitude at which an aircraft flies, in height units."""
    hoverattack: bool
    """The aircraft hovers near its target instead of flying past it."""
    attackrunlength: int
    """Pixels a bomber flies to line up on its target."""
    bankscale: float
    """Factor on how far an aircraft banks in turns."""
    pitchscale: float
    """Factor on how far an aircraft pitches."""
    isairbase: bool
    """Damaged aircraft can land on the unit to be repaired."""
    canload: bool
    """The unit is a transport."""
    transportsize: int
    """Widest passenger a transport takes, in footprint cells."""
    transportcapacity: int
    """How many units a transport holds."""
    cantbetransported: bool
    """Transports cannot pick the unit up."""
    version: float
    """Oldest game version that may load the unit; 3.2 or more makes the game drop it."""
    copyright: str
    """The game drops the unit unless this is the Humongous Entertainment notice."""
    commander: bool
    """The unit counts as its owner's commander."""
    downloadable: bool
    """The unit is an add-on rather than part of the original game."""
    norestrict: bool
    """The unit cannot be limited on the multiplayer restrictions screen."""
    wacky: bool
    """The unit starts out banned on the multiplayer restrictions screen."""
    ai_weight: str
    """Line added to the computer player's profile."""
    soundcategory: str
    """Set of sounds in sound.tdf; the first set if undefined."""
    hidedamage: bool
    """The unit's health is hidden from enemies."""
    zbuffer: bool
    """The model's faces are sorted by a depth buffer."""
    noshadow: bool
    """The unit is drawn without a shadow."""
    digger: bool
    """Parts of the model that are underground are not drawn."""
    germanname: str
    """Title shown when the game runs in German."""
    germandescription: str
    """Description shown when the game runs in German."""
    frenchname: str
    """Title shown when the game runs in French."""
    frenchdescription: str
    """Description shown when the game runs in French."""
    spanishname: str
    """Title shown when the game runs in Spanish."""
    spanishdescription: str
    """Description shown when the game runs in Spanish."""
    italianname: str
    """Title shown when the game runs in Italian."""
    italiandescription: str
    """Description shown when the game runs in Italian."""
    japanesename: str
    """Title shown when the game runs in Japanese."""
    japanesedescription: str
    """Description shown when the game runs in Japanese."""
    piglatinname: str
    """Title shown when the game runs in Pig Latin."""
    piglatindescription: str
    """Description shown when the game runs in Pig Latin."""
    ai_limit: str
    """Meant to cap how many the computer player builds, but changes nothing."""
    armoredstate: bool
    """Meant to start the unit armoured, but only its script can do that."""
    showplayername: bool
    """Meant to label the unit with its owner's name, but has no known effect."""
    teleporter: bool
    """Meant to mark a teleport gate, but changes nothing."""
    sortbias: int
    """Meant to shift the drawing order, but changes nothing."""
    unitnumber: int | None
    """Number that the author gave the unit."""
    designation: str | None
    """Made-up model number that players never see."""
    threed: bool | None
    """Leftover that the original units all carry."""
    noautofire: bool
    """The unit has no button for its fire state."""
    ovradjust: bool | None
    """Leftover of unknown intent."""
    steeringmode: int | None
    """Meant to pick a way of steering, but the game has only one."""
    badtargetcategory: str | None
    """Meant to name poor targets; wpri_badtargetcategory and its kin do that."""
    scale: float | None
    """Meant to resize the model, but changes nothing."""
    altfromsealevel: bool | None
    """Meant to measure cruisealt from the sea, but changes nothing."""
    transmaxunits: int | None
    """Meant to limit passengers; transportcapacity does that."""
    transportmaxunits: int | None
    """Meant to limit passengers; transportcapacity does that."""
    transportweightcapacity: int | None
    """Meant to limit cargo weight, which the game does not have."""
    resurrect: bool | None
    """Meant to allow reviving wrecks; canresurrect does that."""
    metaluse: float
    """Metal used per second while switched on."""
    canrepair: bool
    """The unit can repair others, given a repairspeed above 0."""
    hover: bool | None
    """Meant to mark a hovercraft; canhover does that."""
    armorcategory: str | None
    """Meant to name an armour class, which the game does not have."""
    canbuild: bool | None
    """Meant to allow building; builder does that."""
    canland: bool | None
    """Meant to let an aircraft land, but changes nothing."""
    script: str
    """Animation script in scripts/."""
    power: float
    """Worth in metal, for awarding experience and choosing targets."""
    unitrestricted: int
    """How many of the unit one team may have."""
    health: float
    """Hit points when undamaged; wins over maxdamage."""
    autoheal: float
    """Hit points healed per second at all times."""
    idleautoheal: float
    """Hit points healed per second once the unit is idle."""
    idletime: int
    """Frames, at 30 a second, that the unit must be left alone to count as idle."""
    weapon4: str
    """Weapon in this slot; a missing number ends the list."""
    weapon5: str
    """Weapon in this slot; a missing number ends the list."""
    weapon6: str
    """Weapon in this slot; a missing number ends the list."""
    weapon7: str
    """Weapon in this slot; a missing number ends the list."""
    weapon8: str
    """Weapon in this slot; a missing number ends the list."""
    weapon9: str
    """Weapon in this slot; a missing number ends the list."""
    weapon10: str
    """Weapon in this slot; a missing number ends the list."""
    weapon11: str
    """Weapon in this slot; a missing number ends the list."""
    weapon12: str
    """Weapon in this slot; a missing number ends the list."""
    weapon13: str
    """Weapon in this slot; a missing number ends the list."""
    weapon14: str
    """Weapon in this slot; a missing number ends the list."""
    weapon15: str
    """Weapon in this slot; a missing number ends the list."""
    weapon16: str
    """Weapon in this slot; a missing number ends the list."""
    weapon17: str
    """Weapon in this slot; a missing number ends the list."""
    weapon18: str
    """Weapon in this slot; a missing number ends the list."""
    weapon19: str
    """Weapon in this slot; a missing number ends the list."""
    weapon20: str
    """Weapon in this slot; a missing number ends the list."""
    weapon21: str
    """Weapon in this slot; a missing number ends the list."""
    weapon22: str
    """Weapon in this slot; a missing number ends the list."""
    weapon23: str
    """Weapon in this slot; a missing number ends the list."""
    weapon24: str
    """Weapon in this slot; a missing number ends the list."""
    weapon25: str
    """Weapon in this slot; a missing number ends the list."""
    weapon26: str
    """Weapon in this slot; a missing number ends the list."""
    weapon27: str
    """Weapon in this slot; a missing number ends the list."""
    weapon28: str
    """Weapon in this slot; a missing number ends the list."""
    weapon29: str
    """Weapon in this slot; a missing number ends the list."""
    weapon30: str
    """Weapon in this slot; a missing number ends the list."""
    weapon31: str
    """Weapon in this slot; a missing number ends the list."""
    weapon32: str
    """Weapon in this slot; a missing number ends the list."""
    kamikazeuselos: bool
    """A kamikaze unit detonates only at targets it can see."""
    maxreversevelocity: float
    """Top speed backwards, in elmos per frame."""
    turninplace: bool
    """The unit may come to a halt to turn."""
    turninplacespeedlimit: float
    """Elmos per frame the unit keeps up through a turn."""
    turninplaceanglelimit: float
    """Degrees of turn beyond which the unit slows down."""
    buildingmask: int
    """Bits that say which marked ground the unit can be built on."""
    levelground: bool
    """The ground is flattened before the building goes up."""
    airsightdistance: float
    """How far the unit sees aircraft, in elmos."""
    seismicdistance: int
    """How far the unit senses ground movement, in elmos."""
    losemitheight: float
    """Elmos above its base from which the unit looks out."""
    radaremitheight: float
    """Elmos above its base from which the unit's radar scans."""
    seismicsignature: float
    """Strength of the unit's tremors; -1 works it out from mass."""
    sonarstealth: bool
    """The unit never shows on sonar."""
    cancloak: bool
    """The unit can turn invisible."""
    initcloaked: bool
    """The unit's cloak is switched on from the start."""
    decloakspherical: bool
    """Height counts towards mincloakdistance."""
    decloakonfire: bool
    """The unit loses its cloak when it shoots."""
    decoyfor: str
    """Unit that this one passes for in enemy eyes."""
    buildrange3d: bool
    """Height counts towards builddistance."""
    repairspeed: float
    """Work done per second when repairing."""
    reclaimspeed: float
    """Work done per second when reclaiming."""
    resurrectspeed: float
    """Work done per second when reviving a wreck."""
    capturespeed: float
    """Work done per second when capturing."""
    terraformspeed: float
    """Work done per second when reshaping the ground."""
    maxrepairspeed: float
    """Most repair work per second that the unit can receive."""
    canassist: bool
    """The unit can join in other builders' work."""
    canreclaim: bool
    """The unit can reclaim, given a reclaimspeed above 0."""
    canrestore: bool
    """The unit can undo craters, given a terraformspeed above 0."""
    canselfrepair: bool
    """The unit can use its repair ability on itself."""
    canbeassisted: bool
    """Other builders can join in the unit's work."""
    repairable: bool
    """Builders can repair the unit."""
    reclaimable: bool
    """Builders can reclaim the unit."""
    capturable: bool
    """Enemies can capture the unit."""
    fullhealthfactory: bool
    """The factory keeps each new unit until it has full health."""
    factoryheadingtakeoff: bool
    """New aircraft leave in the direction the factory faces."""
    harvestmetalstorage: float
    """Metal the unit can hold from reclaiming."""
    harvestenergystorage: float
    """Energy the unit can hold from reclaiming."""
    harveststorage: float
    """Metal the unit can hold from reclaiming, unless harvestmetalstorage is written."""
    onlytargetcategory1: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory2: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory3: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory4: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory5: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory6: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory7: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory8: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory9: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory10: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory11: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory12: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory13: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory14: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory15: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory16: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory17: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory18: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory19: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory20: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory21: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory22: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory23: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory24: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory25: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory26: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory27: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory28: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory29: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory30: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory31: list[str]
    """Categories this slot can shoot at; empty allows all."""
    onlytargetcategory32: list[str]
    """Categories this slot can shoot at; empty allows all."""
    badtargetcategory1: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory2: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory3: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory4: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory5: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory6: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory7: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory8: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory9: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory10: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory11: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory12: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory13: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory14: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory15: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory16: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory17: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory18: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory19: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory20: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory21: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory22: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory23: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory24: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory25: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory26: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory27: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory28: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory29: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory30: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory31: list[str]
    """Categories that this slot's weapon shoots at last."""
    badtargetcategory32: list[str]
    """Categories that this slot's weapon shoots at last."""
    weaponslaveto1: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto2: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto3: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto4: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto5: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto6: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto7: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto8: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto9: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto10: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto11: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto12: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto13: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto14: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto15: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto16: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto17: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto18: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto19: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto20: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto21: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto22: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto23: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto24: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto25: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto26: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto27: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto28: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto29: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto30: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto31: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponslaveto32: int
    """Slot whose target this slot's weapon shares; 0 for none."""
    weaponmaindir1: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir2: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir3: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir4: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir5: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir6: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir7: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir8: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir9: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir10: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir11: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir12: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir13: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir14: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir15: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir16: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir17: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir18: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir19: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir20: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir21: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir22: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir23: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir24: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir25: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir26: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir27: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir28: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir29: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir30: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir31: str
    """Direction (x y z) of the middle of this slot's arc."""
    weaponmaindir32: str
    """Direction (x y z) of the middle of this slot's arc."""
    maxangledif1: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif2: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif3: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif4: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif5: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif6: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif7: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif8: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif9: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif10: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif11: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif12: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif13: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif14: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif15: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif16: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif17: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif18: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif19: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif20: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif21: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif22: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif23: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif24: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif25: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif26: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif27: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif28: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif29: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif30: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif31: float
    """Degrees from one edge of this slot's arc to the other."""
    maxangledif32: float
    """Degrees from one edge of this slot's arc to the other."""
    hightrajectory: int
    """Arc of the unit's shells: 0 low, 1 high, 2 switched by the player."""
    strafetoattack: bool
    """The unit shifts position until it has a clear shot."""
    stoptoattack: bool
    """The unit stands still to shoot."""
    canfight: bool
    """The unit takes fight orders."""
    canrepeat: bool
    """The unit can be told to loop its orders."""
    canselfdestruct: bool
    """The unit can be told to blow itself up."""
    canmanualfire: bool
    """The unit has a button that fires its commandfire weapons."""
    firestate: int
    """First fire state: 0 hold, 1 return, 2 at will, -1 inherited."""
    movestate: int
    """First move state: 0 hold, 1 manoeuvre, 2 roam, -1 inherited."""
    flankingbonusmode: int
    """How the best-armoured side turns; 0 is off. Modrules can preset it."""
    flankingbonusmax: float
    """Factor on damage that comes from opposite the best-armoured side."""
    flankingbonusmin: float
    """Factor on damage that strikes the best-armoured side."""
    flankingbonusdir: str
    """Direction (x y z) that the best-armoured side first faces."""
    flankingbonusmobilityadd: float
    """Freedom to turn that the best-armoured side gains each frame."""
    mass: float
    """Weight in collisions and as cargo."""
    crushresistance: float
    """Crush strength that a mover must exceed to run the unit over."""
    blocking: bool
    """Other units cannot pass through the unit."""
    pushresistant: bool
    """Other units cannot shove the unit aside."""
    mincollisionspeed: float
    """Elmos per frame above which a collision does damage."""
    slidetolerance: float
    """Factor on its slope limit past which the unit slides; 0 never slides."""
    airstrafe: bool
    """A gunship sidesteps as it attacks."""
    airhoverfactor: float
    """How much an idle gunship drifts about; negative makes it land."""
    bankingallowed: bool
    """A gunship leans into its turns."""
    cansubmerge: bool
    """The aircraft can set down on the sea bed."""
    canloopbackattack: bool
    """A fighter can loop over to face a target behind it."""
    collide: bool
    """The aircraft collides with, and steers clear of, other units."""
    usesmoothmesh: bool
    """The aircraft keeps its altitude above a smoothed copy of the terrain."""
    maxacc: float
    """Elmos per frame of speed that a fighter or bomber gains each frame."""
    verticalspeed: float
    """Elmos per frame at which an aircraft takes off and lands."""
    turnradius: float
    """Elmos a plane allows for turning round; a bomber doubles exactly 500."""
    maxbank: float
    """How far a plane may roll, from 0 for level to 1 for on its side."""
    maxpitch: float
    """How steeply a plane may climb or dive, from 0 for level to 1 for vertical."""
    maxaileron: float
    """How fast a plane rolls."""
    maxelevator: float
    """How fast a plane raises or lowers its nose."""
    maxrudder: float
    """How fast a plane swings its nose sideways."""
    wingdrag: float
    """Drag from a plane's wings, from 0 to 1."""
    wingangle: float
    """Tilt of a plane's wings against its body, which gives lift."""
    fronttospeed: float
    """How fast a plane's nose swings towards its direction of travel."""
    speedtofront: float
    """How fast a plane's direction of travel swings towards its nose."""
    mygravity: float
    """Factor on the map's gravity for a plane."""
    crashdrag: float
    """Drag on a plane that is going down, from 0 to 1."""
    candropflare: bool
    """The unit releases flares to lure missiles away."""
    flarereload: float
    """Seconds from one salvo of flares to the next."""
    flaredelay: float
    """Seconds before a released flare starts to work."""
    flareefficiency: float
    """Chance, from 0 to 1, that a flare draws a missile off."""
    flaredropvector: str
    """Direction (x y z) in which flares are thrown."""
    flaretime: int
    """Seconds for which a flare burns."""
    flaresalvosize: int
    """How many flares make a salvo."""
    flaresalvodelay: int
    """Seconds between the flares of a salvo."""
    mintransportsize: int
    """Narrowest passenger a transport takes, in footprint cells."""
    transportmass: float
    """Most mass a transport carries in all."""
    mintransportmass: float
    """Least mass a passenger must have."""
    loadingradius: float
    """Elmos from which a transport picks units up."""
    unloadspread: float
    """Factor on the gaps between unloaded passengers."""
    transportunloadmethod: int
    """How passengers leave: 0 set down singly, 1 dropped in flight, 2 all together."""
    fallspeed: float
    """Speed at which passengers come down when this transport drops them."""
    unitfallspeed: float
    """Speed at which the unit comes down when dropped; 0 leaves it to the transport."""
    isfireplatform: bool
    """Passengers can shoot while aboard."""
    holdsteady: bool
    """Passengers take on the tilt of the piece that holds them."""
    releaseheld: bool
    """Passengers are set free, not killed, when the transport dies."""
    transportbyenemy: bool
    """Enemy transports can pick the unit up."""
    buildpic: str
    """Build-menu picture in unitpics/; if empty, the one with the unit's name."""
    icontype: str
    """Icon that stands for the unit on radar and from afar."""
    shownanoframe: bool
    """The unit appears as a wireframe while under construction."""
    shownanospray: bool
    """The unit sprays particles as it builds."""
    nanocolor: str
    """Colour (red green blue, 0 to 1) of the unit's build spray."""
    piecetrailcegtag: str
    """Effect that flying debris trails, named without its closing number."""
    piecetrailcegrange: int
    """How many piecetrailcegtag effects there are, numbered from 0."""
    cobid: int
    """Number that identifies this kind of unit to scripts."""
    maxfuel: float | None
    """Once the seconds an aircraft could fly before refuelling."""
    refueltime: float | None
    """Once the seconds an aircraft took to refuel."""
    weaponfuelusage1: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage2: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage3: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage4: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage5: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage6: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage7: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage8: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage9: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage10: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage11: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage12: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage13: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage14: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage15: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage16: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage17: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage18: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage19: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage20: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage21: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage22: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage23: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage24: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage25: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage26: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage27: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage28: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage29: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage30: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage31: float | None
    """Once the fuel that each shot from this slot used up."""
    weaponfuelusage32: float | None
    """Once the fuel that each shot from this slot used up."""
    minairbasepower: float | None
    """Once the workertime that an aircraft demanded of a repair pad."""
    cancrash: bool | None
    """Once let a dying aircraft fall to the ground."""
    canfirecontrol: bool | None
    """Once gave the unit a fire-state button; noautofire now removes it."""
    extractsquare: bool | None
    """Once made an extractor draw from a square instead of a circle."""
    smoothanim: bool | None
    """Once smoothed the script's animations."""
    modelcenteroffset: str | None
    """Once moved the model's midpoint (x y z), in elmos."""
    turninplacedistance: float | None
    """Once the elmos from its goal within which the unit stopped to turn."""
    cloaktimeout: int | None
    """Once the frames an uncloaked unit had to wait to cloak again."""
    collisionvolumetest: int | None
    """Once chose how shots were tested against the unit."""
    drag: float | None
    """Once the air resistance of an aircraft."""
    collisionspherescale: float | None
    """Once a factor on the size of the sphere that shots hit."""
    collisionsphereoffset: str | None
    """Once moved the sphere that shots hit (x y z), in elmos."""
    collisionvolumetype: str
    """Shape that shots hit, such as Box or CylY; a sphere if empty."""
    collisionvolumescales: str
    """Size (x y z) in elmos of the shape that shots hit."""
    collisionvolumeoffsets: str
    """Shift (x y z) in elmos of the shape that shots hit."""
    usepiececollisionvolumes: bool
    """Shots are tested against each piece of the model."""
    usefootprintcollisionvolume: bool
    """Shots are tested against a box the size of the footprint."""
    selectionvolumetype: str
    """Shape that clicks hit, such as Box or CylY."""
    selectionvolumescales: str
    """Size (x y z) in elmos of the shape clicks hit."""
    selectionvolumeoffsets: str
    """Shift (x y z) in elmos of the shape clicks hit."""
    usepieceselectionvolumes: bool
    """Clicks are tested against each piece of the model."""
    usefootprintselectionvolume: bool
    """Clicks are tested against a box the size of the footprint."""
    usegrounddecal: bool
    """A picture is painted on the ground under it."""
    grounddecaltype: str
    """Texture painted on the ground under it."""
    grounddecalsizex: int
    """Width of the ground picture in cells."""
    grounddecalsizey: int
    """Length of the ground picture in cells."""
    grounddecaldecayspeed: float
    """How fast the ground picture fades."""
    usebuildinggrounddecal: bool
    """A picture is painted on the ground under it; usegrounddecal wins."""
    buildinggrounddecaltype: str
    """Texture painted on the ground under it; grounddecaltype wins."""
    buildinggrounddecalsizex: int
    """Width of the ground picture in cells; grounddecalsizex wins."""
    buildinggrounddecalsizey: int
    """Length of the ground picture in cells; grounddecalsizey wins."""
    buildinggrounddecaldecayspeed: float
    """How fast the ground picture fades; grounddecaldecayspeed wins."""
    leavetracks: bool
    """It marks the ground it moves over."""
    tracktype: str
    """Texture of its tracks."""
    trackwidth: float
    """Width of its tracks in elmos."""
    trackoffset: float
    """Elmos by which tracks are shifted along its length."""
    trackstrength: float
    """How long its tracks stay visible."""
    trackstretch: float
    """Factor on the length of the track texture."""
    buildcost: float
    """Mana needed to build the unit."""
    totalallowed: int | None
    """How many of the unit one player may have."""
    damagecategory: str
    """Key in a weapon's [DAMAGE] whose multiplier applies to this unit."""
    stone: str
    """Feature left when the unit is turned to stone."""
    frozen: str
    """Feature left when the unit is frozen."""
    corpseadjustx: int | None
    """Shift of the corpse along the x axis."""
    corpseadjustz: int | None
    """Shift of the corpse along the z axis."""
    cantbecaptured: bool
    """Enemies cannot take control of the unit."""
    cantbestoned: bool
    """The unit cannot be turned to stone."""
    cantbefrozen: bool
    """The unit cannot be frozen."""
    weaponswitching: bool
    """The unit uses one of its weapons at a time, as the player chooses."""
    maxmana: float
    """Mana the unit can hold for its own spells."""
    manarechargerate: float
    """Rate at which the unit's own mana refills."""
    experiencepoints: int
    """Experience that the unit is worth."""
    noveteran: bool
    """The unit never becomes a veteran."""
    fireatwillrandom: bool
    """The unit picks its targets at random when firing at will."""
    notargetcategory: str | None
    """Category that the unit does not shoot at."""
    turninplacerate: int
    """Turn per frame when standing, where 65536 is a full circle."""
    roadmultiplier: float
    """Factor on the unit's speed on roads."""
    watermultiplier: float
    """Factor on the unit's speed in water."""
    mogriumincome: float
    """Mana produced per second."""
    mogriumstorage: float
    """Mana the unit adds to its owner's storage."""
    builderlimited: bool | None
    """Marks a builder with restricted abilities."""
    cananimate: bool | None
    """The unit can raise corpses as its animatetype."""
    animatetype: str | None
    """Unit that this one raises from corpses."""
    economybonus: float | None
    """Economic bonus that the unit carries; its exact effect is unconfirmed."""
    attractsgods: bool | None
    """The unit helps to draw its side's deity."""
    gate: bool | None
    """The unit is a gate in a wall."""
    standingunitorder: int
    """Combat stance that the unit starts in."""
    unitstandorders: bool | None
    """The player can change the unit's combat stance."""
    hoverattackdistance: int | None
    """Pixels from its target at which a flyer hovers."""
    hoverattackaltitude: int | None
    """Altitude at which a flyer hovers to attack, in height units."""
    cantransport: bool
    """The unit can carry others."""
    transportsizecapacity: int
    """Combined size of the passengers a transport holds."""
    transportedsize: int
    """Size that the unit counts as when it is a passenger."""
    transportdistance: int
    """Pixels from which a transport picks units up."""
    bodytype: str
    """What the unit is made of, such as flesh, armor, wood or stone."""
    soundclass: str
    """Set of sounds that the unit makes."""
    bloodcolor1: str
    """One of the colours (red green blue, 0 to 255) of the unit's blood."""
    bloodcolor2: str
    """One of the colours (red green blue, 0 to 255) of the unit's blood."""
    bloodcolor3: str
    """One of the colours (red green blue, 0 to 255) of the unit's blood."""
    shadowgaf: str
    """File in anims/ that holds shadowart."""
    shadowart: str
    """Picture in shadowgaf that is drawn as the unit's shadow."""
    ghost: bool | None
    """Marks the unit as a ghost."""
    wind: bool
    """The unit responds to the wind, as flags and sails do."""

class Weapon:
    id: int
    """Place in the game's table, 0 to 255; the last weapon to claim it wins."""
    name: str
    """Title of the weapon; units name it by its section, not by this."""
    range: float
    """Farthest target in pixels, measured on the level."""
    reloadtime: float
    """Seconds from one burst's start to the next, or to stockpile one round."""
    burst: int
    """Projectiles fired per reload; 0 fires one."""
    burstrate: float
    """Seconds between the projectiles of a burst."""
    areaofeffect: float
    """Width of the blast in pixels: a diameter, not a radius."""
    edgeeffectiveness: float
    """Fraction of full damage dealt at the edge of the blast."""
    weaponvelocity: float
    """Speed of the projectile in pixels per second; top speed if it has a motor."""
    energypershot: float
    """Energy paid for each burst or stockpiled round."""
    metalpershot: float
    """Metal paid for each burst or stockpiled round."""
    commandfire: bool
    """Human players must order every shot."""
    stockpile: bool
    """The weapon fires only rounds that were built in advance."""
    paralyzer: bool
    """Damage counts as ticks of stun instead of lost hit points."""
    toairweapon: bool
    """The weapon shoots only at airborne units."""
    waterweapon: bool
    """The weapon fires under water, at submerged and floating units."""
    interceptor: Any
    """The weapon shoots down targetable projectiles instead of attacking units."""
    targetable: Any
    """The projectile can be shot down by an interceptor."""
    coverage: float
    """Pixels along each axis within which an interceptor defends."""
    unitsonly: bool
    """The projectile hits and hurts nothing but units."""
    firestarter: Any
    """Sets flammable features alight unless 0, though written as a percentage."""
    turret: bool
    """The unit's script turns the weapon to aim, so the unit need not face its target."""
    lineofsight: bool
    """The projectile travels in a straight line."""
    ballistic: bool
    """The projectile is lobbed and falls under gravity."""
    dropped: bool
    """The projectile is a bomb, released rather than fired."""
    vlaunch: bool
    """The projectile starts by climbing vertically."""
    accuracy: float
    """Random error in a turret's aim, where 65536 is a full circle; 0 is perfect."""
    sprayangle: float
    """Sideways spread of a burst, where 65536 is a full circle."""
    tolerance: float
    """How far off aim it may fire, in 65536ths of a circle; 0 acts as 150, or 2000 if moving."""
    pitchtolerance: int
    """How far off in pitch it may fire, in 65536ths of a circle; 0 uses tolerance."""
    minbarrelangle: float
    """Lowest angle in degrees at which a ballistic weapon can fire."""
    selfprop: bool
    """The projectile is driven by a motor."""
    startvelocity: float
    """Pixels per second at which a motor-driven projectile sets off."""
    weaponacceleration: float
    """Pixels per second that a motor-driven projectile gains each second."""
    guidance: bool
    """The projectile homes in for as long as its motor burns."""
    turnrate: float
    """Turn per second of a guided projectile, where 65536 is a full circle."""
    weapontimer: float
    """Seconds the projectile lasts, or its motor burns."""
    noautorange: bool
    """The projectile lasts for weapontimer rather than just long enough to cover its range."""
    twophase: bool
    """The projectile starts a second stage of flight when the first runs out."""
    flighttime: float
    """Seconds that a twophase projectile's second stage lasts."""
    tracks: bool
    """A twophase projectile follows its target as it moves."""
    cruise: bool
    """The projectile keeps to a high altitude until close to its goal."""
    randomdecay: float
    """Seconds by which the lifetimes of a burst's projectiles vary."""
    burnblow: bool
    """The projectile detonates when its time is up."""
    groundbounce: bool
    """The projectile rebounds from the ground."""
    noexplode: bool
    """The projectile carries on after a hit, as the D-gun's does."""
    beamweapon: bool
    """The projectile is a beam, stretched between a head and a tail."""
    duration: float
    """Seconds by which a beam's tail trails its head; damage is unaffected."""
    meteor: bool
    """The projectile tumbles from the sky as a meteor."""
    rendertype: int
    """How the shot is drawn, 0 to 7: 0 is a laser, 1 a model, 4 a shell, 5 flame, 7 lightning."""
    color: int
    """Main colour of a beam, or which picture a shell uses."""
    color2: int
    """Secondary colour of a beam."""
    model: str
    """Model of the projectile in objects3d/; the game stops if it is missing."""
    propeller: bool
    """The propeller on the projectile's model turns."""
    smoketrail: bool
    """The projectile trails smoke."""
    smokedelay: float
    """Seconds between puffs of a smoke trail."""
    startsmoke: bool
    """Smoke appears where the weapon fires."""
    endsmoke: bool
    """Smoke appears where the projectile lands."""
    explosiongaf: str
    """File in anims/ that holds explosionart."""
    explosionart: str
    """Animation in explosiongaf that plays on a hit."""
    waterexplosiongaf: str
    """File in anims/ that holds waterexplosionart."""
    waterexplosionart: str
    """Animation in waterexplosiongaf that plays on hitting water."""
    lavaexplosiongaf: str
    """File in anims/ that holds lavaexplosionart."""
    lavaexplosionart: str
    """Animation in lavaexplosiongaf that plays on hitting lava."""
    noradar: bool
    """The projectile does not show on the minimap."""
    shakemagnitude: int
    """How hard a hit shakes the screen."""
    shakeduration: float
    """Seconds for which a hit shakes the screen."""
    holdtime: float
    """Seconds a camera that follows the projectile lingers once it is gone."""
    soundstart: str
    """File in sounds/ heard when the weapon fires."""
    soundhit: str
    """File in sounds/ heard when the projectile hits."""
    soundwater: str
    """File in sounds/ heard when the projectile hits water."""
    soundtrigger: bool
    """The firing sound plays for every projectile of a burst, not only the first."""
    shellweapon: bool
    """Meant to mark a shell, but changes nothing."""
    aimrate: int | None
    """Meant as aiming speed, which only the unit's script decides."""
    startfire: bool | None
    """Meant to start fires; firestarter does that."""
    energy: float | None
    """Meant as the energy cost of a shot; energypershot sets that."""
    metal: float | None
    """Meant as the metal cost of a shot; metalpershot sets that."""
    weapontype2: str | None
    """Leftover that early modding guides mention."""
    movingaccuracy: float
    """Random error in aim while the unit moves, in 65536ths of a circle."""
    noselfdamage: bool
    """The blast does not hurt the unit that fired."""
    impulsefactor: float
    """Factor on the blast's knock-back."""
    impulseboost: float
    """Amount added to the damage when knock-back is worked out."""
    notairweapon: bool | None
    """Meant to rule out air targets, which takes a patched game."""
    weapontype: str
    """Kind of weapon, such as Cannon or BeamLaser; letter case matters."""
    projectiles: int
    """Projectiles in each shot, each doing full damage."""
    stockpiletime: float
    """Seconds it takes to stockpile one round."""
    manualbombsettings: bool
    """If written, even as 0, a bomb's burst and timing are worked out from reloadtime."""
    paralyzetime: int
    """Most seconds a paralyzer can stun for; 0 deals ordinary damage."""
    firesubmersed: bool
    """The weapon can shoot while it is below the surface."""
    submissile: bool
    """A torpedo can rise out of the water and fly on."""
    canattackground: bool
    """The weapon can be ordered to shoot at a spot on the ground."""
    interceptsolo: bool
    """The interceptor leaves alone a projectile that another is already after."""
    interceptedbyshieldtype: int
    """Bits that say which shields stop the shot."""
    damageareaofeffect: float
    """Diameter in elmos within which the blast hurts."""
    explosionspeed: float
    """Elmos per frame at which the blast spreads."""
    impactonly: bool
    """Only the thing struck is damaged, with no blast around it."""
    craterareaofeffect: float
    """Diameter in elmos of the crater."""
    cratermult: float
    """Factor on the depth of the crater."""
    craterboost: float
    """Amount added to the blast's strength when the crater is dug."""
    dyndamageexp: float
    """Power of the curve by which damage drops with distance flown; 0 for no drop."""
    dyndamagemin: float
    """Hit points below which damage does not drop with distance."""
    dyndamagerange: float
    """Elmos over which damage drops with distance; 0 uses range."""
    dyndamageinverted: bool
    """The dyndamageexp curve is flipped, so that far targets take more."""
    beamtime: float
    """Seconds over which a BeamLaser spreads one shot's damage."""
    beamburst: bool
    """A BeamLaser fires in pulses set by burst and burstrate."""
    minintensity: float
    """Fraction of its damage that a BeamLaser keeps at any distance; 1 loses none."""
    sweepfire: bool
    """A BeamLaser keeps firing as it swings to a new target."""
    hardstop: bool
    """A LaserCannon's bolt ends at full range instead of fading out."""
    falloffrate: float
    """How fast a LaserCannon's bolt fades beyond its range."""
    firetolerance: float
    """How far off aim the weapon must aim anew, where 65536 is a full circle."""
    allownonblockingaim: bool
    """The weapon may shoot before its script has finished aiming."""
    targetmoveerror: float
    """Fraction of the target's travel per second that is added as random error."""
    leadlimit: float
    """Most elmos to aim ahead of a moving target; negative for no limit."""
    leadbonus: float
    """Elmos added to leadlimit for each point of the unit's experience."""
    predictboost: float
    """How well a moving target's path is foreseen, 0 to 1."""
    ownerexpaccweight: float
    """How much the unit's experience improves its aim."""
    proximitypriority: float
    """How strongly near targets are preferred; negative prefers far ones."""
    heightmod: float
    """Factor on height difference when range is checked."""
    heightboostfactor: float
    """Factor on a Cannon's extra range downhill; negative is automatic."""
    targetborder: float
    """Range runs to the target's near side at 1, its centre at 0, its far side at -1."""
    cylindertargeting: float
    """Above 0, reach is a cylinder whose height is this factor times range."""
    avoidfriendly: bool
    """The weapon does not fire through allies."""
    avoidfeature: bool
    """The weapon does not fire through features."""
    avoidneutral: bool
    """The weapon does not fire through neutral units."""
    avoidground: bool
    """The weapon does not fire through terrain."""
    avoidcloaked: bool
    """The weapon does not fire through cloaked units."""
    fixedlauncher: bool
    """A missile sets off the way its launcher points, not towards the target."""
    hightrajectory: int
    """Arc of a Cannon's shell: 0 low, 1 high, 2 whichever the unit uses."""
    trajectoryheight: float
    """Height of a missile's arc, as a fraction of the distance to its target."""
    wobble: float
    """Random turn per second of a missile, where 65536 is a full circle."""
    dance: float
    """Elmos per second by which a missile jitters off its path."""
    gravityaffected: bool
    """The projectile falls; always so with ballistic or dropped."""
    mygravity: float
    """Pull on the projectile in elmos per frame squared; 0 uses the map's."""
    collisionsize: float
    """Radius in elmos of the projectile for hit tests."""
    collideenemy: bool
    """The projectile can strike enemies."""
    collidefriendly: bool
    """The projectile can strike allies."""
    collidefeature: bool
    """The projectile can strike features."""
    collideneutral: bool
    """The projectile can strike neutral units."""
    collideground: bool
    """The projectile can strike terrain."""
    collidecloaked: bool
    """The projectile can strike cloaked units."""
    collidenontarget: bool
    """The projectile can strike units it was not aimed at."""
    collidefirebase: bool
    """The projectile can strike the transport that carries the shooter."""
    waterbounce: bool
    """The projectile skips off water."""
    bounceslip: float
    """Fraction of its speed along a surface that a projectile keeps in a bounce."""
    bouncerebound: float
    """Fraction of its speed into a surface that a projectile gets back in a bounce."""
    numbounce: int
    """How often the projectile bounces before it detonates; -1 for ever."""
    shieldintercepttype: int
    """Bits of which a shot's interceptedbyshieldtype needs one to be stopped."""
    shieldradius: float
    """Radius of the shield in elmos."""
    shieldpower: float
    """Damage that a fully charged shield can absorb."""
    shieldstartingpower: float
    """Damage that a newly built shield can absorb."""
    shieldpowerregen: float
    """Charge that the shield recovers per second."""
    shieldpowerregenenergy: float
    """Energy per second that the shield uses while it recharges."""
    shieldenergyuse: float
    """Energy that the shield uses to stop or repel shots."""
    rechargedelay: float
    """Seconds after a hit before the shield starts to recharge."""
    shieldrepulser: bool
    """The shield pushes shots away rather than destroying them."""
    shieldforce: float
    """How hard a repulsor shield pushes shots away."""
    shieldmaxspeed: float
    """Greatest speed that a repulsor shield gives a shot."""
    smartshield: bool
    """The shield ignores shots fired by allies."""
    exteriorshield: bool
    """The shield ignores shots fired from within it."""
    shieldarmortype: str
    """Armour class that decides how much shots drain the shield."""
    visibleshield: bool
    """The shield can be seen at all times."""
    visibleshieldrepulse: bool
    """An effect shows when the shield repels a shot."""
    visibleshieldhitframes: int
    """Frames, at 30 a second, for which a hit makes the shield visible."""
    shieldgoodcolor: str
    """Colour (red green blue alpha, 0 to 1) of a charged shield."""
    shieldbadcolor: str
    """Colour (red green blue alpha, 0 to 1) of a drained shield."""
    shieldalpha: float
    """How solid the shield looks, from 0 to 1."""
    beamlaser: bool
    """With no weapontype, makes the weapon a BeamLaser."""
    isshield: bool
    """With no weapontype, makes the weapon a Shield."""
    maxvelocity: float
    """Top speed in elmos per second, unless weaponvelocity is written."""
    acceleration: float
    """Elmos per second gained each second, unless weaponacceleration is written."""
    cylindertargetting: float
    """Height of a cylindrical reach as a factor of range; cylindertargeting wins."""
    size: float
    """Radius in elmos at which the projectile is drawn."""
    rgbcolor: str | None
    """Colour (red green blue, 0 to 1) of the shot; else from its type or color."""
    rgbcolor2: str
    """Colour (red green blue, 0 to 1) of a laser's core."""
    intensity: float
    """How solid the shot looks, from 0 to 1."""
    colormap: str
    """Colours (red green blue alpha, repeated) that the shot passes through as it ages."""
    texture1: str
    """One of the textures that the shot is drawn with; its role depends on the type."""
    texture2: str
    """One of the textures that the shot is drawn with; its role depends on the type."""
    texture3: str
    """One of the textures that the shot is drawn with; its role depends on the type."""
    texture4: str
    """One of the textures that the shot is drawn with; its role depends on the type."""
    sizegrowth: float
    """Elmos by which a flame swells each frame."""
    flamegfxtime: float
    """How far a flame is drawn, as a factor of range."""
    stages: int
    """How many sprites make up a Cannon's shell."""
    sizedecay: float
    """Fraction by which each sprite of a Cannon's shell is smaller than the one ahead."""
    alphadecay: float
    """How strongly the sprites of a Cannon's shell fade towards its tail."""
    separation: float
    """Factor on the distance between the sprites of a Cannon's shell."""
    nogap: bool
    """The sprites of a Cannon's shell close up as they shrink."""
    thickness: float
    """Width of a laser in elmos."""
    corethickness: float
    """Fraction of a laser's width that its core takes up."""
    laserflaresize: float
    """Size of the glow at a BeamLaser's muzzle, as a factor of thickness."""
    largebeamlaser: bool
    """A BeamLaser is drawn with a repeating, scrolling texture."""
    tilelength: float
    """Elmos after which a large beam's texture repeats."""
    scrollspeed: float
    """How fast a large beam's texture moves along it."""
    pulsespeed: float
    """How fast a large beam's muzzle glow throbs."""
    beamttl: int
    """Frames, at 30 a second, for which a beam stays on screen."""
    beamdecay: float
    """Fraction of its brightness that a lingering beam keeps each frame."""
    loddistance: int
    """Elmos from the camera beyond which a laser bolt is drawn more simply."""
    cegtag: str
    """Effect that the projectile gives off in flight."""
    explosiongenerator: str
    """Effect shown where the projectile detonates."""
    bounceexplosiongenerator: str
    """Effect shown where the projectile bounces."""
    explosionscar: bool
    """The blast leaves a scorch mark."""
    alwaysvisible: bool
    """Every player sees the projectile, even outside their sight."""
    camerashake: float
    """How hard a hit shakes the camera."""
    soundhitdry: str
    """Sound heard when the projectile hits on land."""
    soundhitwet: str
    """Sound heard when the projectile hits water."""
    soundstartvolume: float
    """Factor on the loudness of the firing sound."""
    soundhitvolume: float
    """Factor on the loudness of a hit, on land or water."""
    soundhitdryvolume: float
    """Factor on the loudness of a hit on land."""
    soundhitwetvolume: float
    """Factor on the loudness of a hit on water."""
    shieldrechargedelay: float | None
    """Meant to delay a shield's recharge; rechargedelay does that."""
    type: str
    """Kind of weapon: Melee, Ballistic, Line of Sight, Guided, Remote Effect or Wandering."""
    subtype: str
    """Variant of the type; mindcontrol, turntostone and turntofrozen change the target's state."""
    damagetype: str
    """Kind of harm done: normal, fire, explosion or paralyzer."""
    manapershot: float
    """Mana that each shot takes from the unit's own store."""
    switchreloadtime: float
    """Seconds before the weapon can fire after the unit switches to it."""
    minrange: int
    """Nearest target, in pixels."""
    aimtolerance: int
    """How far off aim the weapon may fire, where 65536 is a full circle."""
    noairweapon: bool
    """The weapon does not shoot at flying units."""
    dontleadtargets: bool
    """The weapon aims where its target is, not where it will be."""
    lobpreferred: bool | None
    """A ballistic weapon takes the high arc when it can."""
    gravityadjustment: float | None
    """Factor on the gravity that pulls the projectile down."""
    emittime: int
    """Frames for which a stream such as fire breath pours out."""
    builduptime: float
    """Seconds a spell takes to reach full strength."""
    decaytime: float
    """Seconds a spell takes to die away."""
    maxvariation: float | None
    """How far a wandering effect may veer."""
    variationtime: float | None
    """Seconds between a wandering effect's changes of course."""
    particlespersecond: float | None
    """Particles that a storm releases each second."""
    vetmodel: str | None
    """Model of the projectile when a veteran fires it."""
    weaponart: str
    """Animation drawn as the projectile."""
    shotart: str | None
    """Animation drawn for the shot."""
    shadowgaf: str | None
    """File in anims/ that holds shadowart."""
    shadowart: str | None
    """Picture in shadowgaf that is drawn as the projectile's shadow."""
    spinheading: int | None
    """How fast the projectile spins about its upright axis."""
    spinpitch: int | None
    """How fast the projectile tumbles end over end."""
    explosionclass: str
    """Explosion shown on a hit."""
    waterexplosionclass: str
    """Explosion shown on hitting water."""
    nimbus: bool
    """A glow surrounds the unit as it casts."""
    lightmap: str | None
    """Size of the light that the shot casts: small, medium or large."""
    hweffect: str | None
    """Effect drawn with 3D hardware, such as lightning or fire."""
    showeffect: bool | None
    """The weapon's effect is drawn."""
    innercolor: str | None
    """Colour (red green blue, 0 to 255) of a bolt's core."""
    middlecolor: str | None
    """Colour (red green blue, 0 to 255) between a bolt's core and its edge."""
    outercolor: str | None
    """Colour (red green blue, 0 to 255) of a bolt's edge."""
    radiusart0: str | None
    """Animation for one of the rings that spread from the blast."""
    radiusart1: str | None
    """Animation for one of the rings that spread from the blast."""
    radiusart2: str | None
    """Animation for one of the rings that spread from the blast."""
    ringcount: int | None
    """How many rings spread from the blast."""
    ringdelay: float | None
    """Seconds between one ring and the next."""
    ringduration: float | None
    """Seconds each ring lasts."""
    spritecount: int | None
    """How many sprites make up a ring."""
    wanderstartart: str | None
    """Animation of a wandering effect as it forms."""
    wanderloopart: str | None
    """Animation of a wandering effect as it roams."""
    wanderendart: str | None
    """Animation of a wandering effect as it dies away."""
    buttonimageup: str | None
    """Picture on the weapon's button at rest."""
    buttonimagedown: str | None
    """Picture on the weapon's button while it is pressed."""
    buttonimageselected: str | None
    """Picture on the weapon's button while it is the chosen weapon."""
    buttonimagedisabled: str | None
    """Picture on the weapon's button while it cannot be used."""
    soundhitclass: str
    """Set of sounds for a hit, such as sword or arrow."""

class Feature:
    description: str
    """Label that players see when they point at the feature."""
    metal: float
    """Metal gained by reclaiming it; if indestructible, the richness of the ground under it."""
    energy: float
    """Energy gained by reclaiming it."""
    damage: float
    """Hit points that the feature can lose before it is destroyed."""
    footprintx: int
    """Size from west to east in 16-pixel cells."""
    footprintz: int
    """Size from north to south in 16-pixel cells."""
    height: int
    """Height units up to which the feature stops shots."""
    blocking: bool
    """Units can neither cross the feature nor build on it."""
    reclaimable: bool
    """Builders can turn the feature into metal and energy."""
    autoreclaimable: bool
    """Builders reclaim the feature of their own accord."""
    indestructible: bool
    """No weapon harms the feature."""
    geothermal: bool
    """The feature is a vent on which geothermal plants can stand."""
    reproduce: int
    """Percent chance that the feature spawns another each time the game checks it."""
    reproducearea: int
    """Size in cells of the area in which the feature spawns another."""
    featuredead: str
    """Feature left behind when this one is destroyed."""
    featurereclamate: str
    """Feature left behind when this one is reclaimed."""
    featureburnt: str
    """Feature left behind when this one has burnt down."""
    flamable: bool
    """The feature can be set alight; the key has a single m."""
    sparktime: float
    """Most seconds that the feature burns before its fire spreads."""
    spreadchance: int
    """Percent chance that a fire nearby sets the feature alight."""
    burnweapon: str
    """Weapon that goes off once as the feature burns."""
    object: str
    """Model in objects3d; a feature that has one uses no flat pictures."""
    filename: str
    """GAF file in anims with the pictures of a feature that has no model."""
    seqname: str
    """Picture sequence of the feature at rest."""
    seqnameshad: str
    """Picture sequence of the feature's shadow at rest."""
    seqnameburn: str
    """Picture sequence of the feature on fire; without one it cannot ignite."""
    seqnameburnshad: str
    """Picture sequence of the feature's shadow while on fire."""
    seqnamedie: str
    """Picture sequence of the feature being destroyed."""
    seqnamedieshad: str
    """Picture sequence of the feature's shadow while being destroyed."""
    seqnamereclamate: str
    """Picture sequence of the feature being reclaimed."""
    seqnamereclamateshad: str
    """Picture sequence of the feature's shadow while being reclaimed."""
    animating: bool
    """The feature's pictures loop while it is at rest."""
    animtrans: bool
    """The ground shows through the feature's picture."""
    shadtrans: bool
    """The ground shows through the feature's shadow."""
    nodisplayinfo: bool
    """Pointing at the feature brings up no label."""
    nodrawundergray: bool
    """The feature is drawn only while the player has it in sight."""
    world: str | None
    """Kind of planet under which map editors list the feature."""
    category: str | None
    """Heading under which map editors list the feature."""
    hitdensity: int | None
    """Meant as how solid the feature is to shots."""
    permanent: bool | None
    """Meant to keep the feature on the map for good."""
    burnmin: int | None
    """Meant as the shortest fire, but a fire lasts as long as its pictures."""
    burnmax: int | None
    """Meant as the longest fire, but a fire lasts as long as its pictures."""
    burntime: int | None
    """Meant as the length of a fire, but a fire lasts as long as its pictures."""
    sinktime: int | None
    """Meant as the time a wreck takes to sink, but all sink equally fast."""
    featurereclamamate: str | None
    """A slip for featurereclamate that the original game's files make."""
    feature_reclamate: str | None
    """A wrong spelling of featurereclamate."""
    health: float
    """Hit points that the feature can lose before it is destroyed."""
    mass: float
    """Weight of the feature in collisions."""
    crushresistance: float
    """Crush strength that a mover must exceed to flatten the feature."""
    reclaimtime: float
    """Work needed to reclaim the feature."""
    resurrectable: int
    """Whether a wreck can be revived: 0 never, 1 always, -1 only a unit's first wreck."""
    flammable: bool
    """The feature can be set alight; the key has a double m."""
    floating: bool
    """The feature stays on the surface of water."""
    noselect: bool
    """The pointer passes over the feature without picking it."""
    drawtype: int
    """How a feature with no object is drawn: -1 not at all, 1 or more as a built-in tree."""
    upright: bool
    """The feature stands vertical instead of leaning with the ground."""
    smoketime: int
    """Thirtieths of a second for which a fresh wreck smokes."""
    collisionvolumetype: str
    """Shape that shots hit, such as Box or CylY; a sphere if empty."""
    collisionvolumescales: str
    """Size (x y z) in elmos of the shape that shots hit."""
    collisionvolumeoffsets: str
    """Shift (x y z) in elmos of the shape that shots hit."""
    usepiececollisionvolumes: bool
    """Shots are tested against each piece of the model."""
    usefootprintcollisionvolume: bool
    """Shots are tested against a box the size of the footprint."""
    selectionvolumetype: str
    """Shape that clicks hit, such as Box or CylY."""
    selectionvolumescales: str
    """Size (x y z) in elmos of the shape clicks hit."""
    selectionvolumeoffsets: str
    """Shift (x y z) in elmos of the shape clicks hit."""
    usepieceselectionvolumes: bool
    """Clicks are tested against each piece of the model."""
    usefootprintselectionvolume: bool
    """Clicks are tested against a box the size of the footprint."""
    usegrounddecal: bool
    """A picture is painted on the ground under it."""
    grounddecaltype: str
    """Texture painted on the ground under it."""
    grounddecalsizex: int
    """Width of the ground picture in cells."""
    grounddecalsizey: int
    """Length of the ground picture in cells."""
    grounddecaldecayspeed: float
    """How fast the ground picture fades."""
    usebuildinggrounddecal: bool
    """A picture is painted on the ground under it; usegrounddecal wins."""
    buildinggrounddecaltype: str
    """Texture painted on the ground under it; grounddecaltype wins."""
    buildinggrounddecalsizex: int
    """Width of the ground picture in cells; grounddecalsizex wins."""
    buildinggrounddecalsizey: int
    """Length of the ground picture in cells; grounddecalsizey wins."""
    buildinggrounddecaldecayspeed: float
    """How fast the ground picture fades; grounddecaldecayspeed wins."""
    leavetracks: bool
    """It marks the ground it moves over."""
    tracktype: str
    """Texture of its tracks."""
    trackwidth: float
    """Width of its tracks in elmos."""
    trackoffset: float
    """Elmos by which tracks are shifted along its length."""
    trackstrength: float
    """How long its tracks stay visible."""
    trackstretch: float
    """Factor on the length of the track texture."""

class MovementClass:
    name: str
    """Name by which units choose the class."""
    footprintx: int
    """Width of the class's units in 16-pixel cells."""
    footprintz: int
    """Length of the class's units in 16-pixel cells."""
    maxwaterdepth: float
    """Deepest water the units can enter, in height units."""
    minwaterdepth: float
    """Least water the units need, in height units."""
    maxslope: float
    """Greatest rise per cell that the units can climb on land."""
    badslope: int
    """Rise per cell on land above which the units prefer a way round."""
    maxwaterslope: int
    """Greatest rise per cell that the units can climb under water; it caps maxslope too."""
    badwaterslope: int
    """Rise per cell under water above which the units prefer a way round."""
    speedmodclass: int
    """How the units travel: 0 tank, 1 walker, 2 hovercraft, 3 ship; -1 goes by the name."""
    crushstrength: float
    """The units flatten whatever has less crush resistance than this."""
    submarine: bool
    """The class's ships travel under water, beneath other ships."""
    slopemod: float
    """How strongly a slope slows the units."""
    depthmod: float
    """How strongly each elmo of water slows tanks and walkers."""
    avoidmobilesonpath: bool
    """Paths are planned around other mobile units."""
    allowterraincollisions: bool
    """The units bump against ground that they cannot cross."""
    allowrawmovement: bool
    """The units head straight for their goal when nothing is in the way."""
    heatmapping: bool
    """Paths keep clear of the routes that other units have just planned."""
    heatmod: float
    """How strongly paths keep clear of other units' routes."""
    heatproduced: int
    """How strongly a unit's route puts other units off."""
    flowmapping: bool
    """Paths take the direction of other traffic into account."""
    flowmod: float
    """How much the direction of other traffic counts in a path."""

class SoundCategory:
    select1: str
    """First of the sounds for when the player selects the unit."""
    ok1: str
    """First of the sounds for when the unit takes an order."""
    select: str
    """Sound for when the player selects the unit."""
    ok: str
    """Sound for when the unit takes an order."""
    arrived: str
    """Sound for when the unit gets where it was sent."""
    cant: str
    """Sound for when the unit cannot obey an order."""
    underattack: str
    """Sound for when the unit comes under fire."""
    activate: str
    """Sound for when the unit is turned on."""
    deactivate: str
    """Sound for when the unit is turned off."""
    build: str
    """Sound for when the unit builds."""
    unitcomplete: str
    """Sound for when the unit has finished building."""
    repair: str
    """Sound for when the unit repairs."""
    working: str
    """Sound for when the unit is at work."""
    capture: str
    """Sound for when the unit captures."""
    load: str
    """Sound for when the unit picks up cargo."""
    unload: str
    """Sound for when the unit sets down cargo."""
    cloak: str
    """Sound for when the unit cloaks."""
    uncloak: str
    """Sound for when the unit drops its cloak."""
    count5: str
    """Sound for when the self-destruct countdown reaches 5."""
    count4: str
    """Sound for when the self-destruct countdown reaches 4."""
    count3: str
    """Sound for when the self-destruct countdown reaches 3."""
    count2: str
    """Sound for when the self-destruct countdown reaches 2."""
    count1: str
    """Sound for when the self-destruct countdown reaches 1."""
    count0: str
    """Sound for when the self-destruct countdown reaches 0."""
    canceldestruct: str
    """Sound for when the self-destruct countdown is stopped."""
    select2: str
    """One of several sounds for when the player selects the unit."""
    select3: str
    """One of several sounds for when the player selects the unit."""
    select4: str
    """One of several sounds for when the player selects the unit."""
    select5: str
    """One of several sounds for when the player selects the unit."""
    select6: str
    """One of several sounds for when the player selects the unit."""
    select7: str
    """One of several sounds for when the player selects the unit."""
    select8: str
    """One of several sounds for when the player selects the unit."""
    select9: str
    """One of several sounds for when the player selects the unit."""
    ok2: str
    """One of several sounds for when the unit takes an order."""
    ok3: str
    """One of several sounds for when the unit takes an order."""
    ok4: str
    """One of several sounds for when the unit takes an order."""
    ok5: str
    """One of several sounds for when the unit takes an order."""
    ok6: str
    """One of several sounds for when the unit takes an order."""
    ok7: str
    """One of several sounds for when the unit takes an order."""
    ok8: str
    """One of several sounds for when the unit takes an order."""
    ok9: str
    """One of several sounds for when the unit takes an order."""
    arrived1: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived2: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived3: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived4: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived5: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived6: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived7: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived8: str
    """One of several sounds for when the unit gets where it was sent."""
    arrived9: str
    """One of several sounds for when the unit gets where it was sent."""
    cant1: str
    """One of several sounds for when the unit cannot obey an order."""
    cant2: str
    """One of several sounds for when the unit cannot obey an order."""
    cant3: str
    """One of several sounds for when the unit cannot obey an order."""
    cant4: str
    """One of several sounds for when the unit cannot obey an order."""
    cant5: str
    """One of several sounds for when the unit cannot obey an order."""
    cant6: str
    """One of several sounds for when the unit cannot obey an order."""
    cant7: str
    """One of several sounds for when the unit cannot obey an order."""
    cant8: str
    """One of several sounds for when the unit cannot obey an order."""
    cant9: str
    """One of several sounds for when the unit cannot obey an order."""
    underattack1: str
    """One of several sounds for when the unit comes under fire."""
    underattack2: str
    """One of several sounds for when the unit comes under fire."""
    underattack3: str
    """One of several sounds for when the unit comes under fire."""
    underattack4: str
    """One of several sounds for when the unit comes under fire."""
    underattack5: str
    """One of several sounds for when the unit comes under fire."""
    underattack6: str
    """One of several sounds for when the unit comes under fire."""
    underattack7: str
    """One of several sounds for when the unit comes under fire."""
    underattack8: str
    """One of several sounds for when the unit comes under fire."""
    underattack9: str
    """One of several sounds for when the unit comes under fire."""
    activate1: str
    """One of several sounds for when the unit is turned on."""
    activate2: str
    """One of several sounds for when the unit is turned on."""
    activate3: str
    """One of several sounds for when the unit is turned on."""
    activate4: str
    """One of several sounds for when the unit is turned on."""
    activate5: str
    """One of several sounds for when the unit is turned on."""
    activate6: str
    """One of several sounds for when the unit is turned on."""
    activate7: str
    """One of several sounds for when the unit is turned on."""
    activate8: str
    """One of several sounds for when the unit is turned on."""
    activate9: str
    """One of several sounds for when the unit is turned on."""
    deactivate1: str
    """One of several sounds for when the unit is turned off."""
    deactivate2: str
    """One of several sounds for when the unit is turned off."""
    deactivate3: str
    """One of several sounds for when the unit is turned off."""
    deactivate4: str
    """One of several sounds for when the unit is turned off."""
    deactivate5: str
    """One of several sounds for when the unit is turned off."""
    deactivate6: str
    """One of several sounds for when the unit is turned off."""
    deactivate7: str
    """One of several sounds for when the unit is turned off."""
    deactivate8: str
    """One of several sounds for when the unit is turned off."""
    deactivate9: str
    """One of several sounds for when the unit is turned off."""
    build1: str
    """One of several sounds for when the unit builds."""
    build2: str
    """One of several sounds for when the unit builds."""
    build3: str
    """One of several sounds for when the unit builds."""
    build4: str
    """One of several sounds for when the unit builds."""
    build5: str
    """One of several sounds for when the unit builds."""
    build6: str
    """One of several sounds for when the unit builds."""
    build7: str
    """One of several sounds for when the unit builds."""
    build8: str
    """One of several sounds for when the unit builds."""
    build9: str
    """One of several sounds for when the unit builds."""
    unitcomplete1: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete2: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete3: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete4: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete5: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete6: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete7: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete8: str
    """One of several sounds for when the unit has finished building."""
    unitcomplete9: str
    """One of several sounds for when the unit has finished building."""
    repair1: str
    """One of several sounds for when the unit repairs."""
    repair2: str
    """One of several sounds for when the unit repairs."""
    repair3: str
    """One of several sounds for when the unit repairs."""
    repair4: str
    """One of several sounds for when the unit repairs."""
    repair5: str
    """One of several sounds for when the unit repairs."""
    repair6: str
    """One of several sounds for when the unit repairs."""
    repair7: str
    """One of several sounds for when the unit repairs."""
    repair8: str
    """One of several sounds for when the unit repairs."""
    repair9: str
    """One of several sounds for when the unit repairs."""
    working1: str
    """One of several sounds for when the unit is at work."""
    working2: str
    """One of several sounds for when the unit is at work."""
    working3: str
    """One of several sounds for when the unit is at work."""
    working4: str
    """One of several sounds for when the unit is at work."""
    working5: str
    """One of several sounds for when the unit is at work."""
    working6: str
    """One of several sounds for when the unit is at work."""
    working7: str
    """One of several sounds for when the unit is at work."""
    working8: str
    """One of several sounds for when the unit is at work."""
    working9: str
    """One of several sounds for when the unit is at work."""
    capture1: str
    """One of several sounds for when the unit captures."""
    capture2: str
    """One of several sounds for when the unit captures."""
    capture3: str
    """One of several sounds for when the unit captures."""
    capture4: str
    """One of several sounds for when the unit captures."""
    capture5: str
    """One of several sounds for when the unit captures."""
    capture6: str
    """One of several sounds for when the unit captures."""
    capture7: str
    """One of several sounds for when the unit captures."""
    capture8: str
    """One of several sounds for when the unit captures."""
    capture9: str
    """One of several sounds for when the unit captures."""
    load1: str
    """One of several sounds for when the unit picks up cargo."""
    load2: str
    """One of several sounds for when the unit picks up cargo."""
    load3: str
    """One of several sounds for when the unit picks up cargo."""
    load4: str
    """One of several sounds for when the unit picks up cargo."""
    load5: str
    """One of several sounds for when the unit picks up cargo."""
    load6: str
    """One of several sounds for when the unit picks up cargo."""
    load7: str
    """One of several sounds for when the unit picks up cargo."""
    load8: str
    """One of several sounds for when the unit picks up cargo."""
    load9: str
    """One of several sounds for when the unit picks up cargo."""
    unload1: str
    """One of several sounds for when the unit sets down cargo."""
    unload2: str
    """One of several sounds for when the unit sets down cargo."""
    unload3: str
    """One of several sounds for when the unit sets down cargo."""
    unload4: str
    """One of several sounds for when the unit sets down cargo."""
    unload5: str
    """One of several sounds for when the unit sets down cargo."""
    unload6: str
    """One of several sounds for when the unit sets down cargo."""
    unload7: str
    """One of several sounds for when the unit sets down cargo."""
    unload8: str
    """One of several sounds for when the unit sets down cargo."""
    unload9: str
    """One of several sounds for when the unit sets down cargo."""
    cloak1: str
    """One of several sounds for when the unit cloaks."""
    cloak2: str
    """One of several sounds for when the unit cloaks."""
    cloak3: str
    """One of several sounds for when the unit cloaks."""
    cloak4: str
    """One of several sounds for when the unit cloaks."""
    cloak5: str
    """One of several sounds for when the unit cloaks."""
    cloak6: str
    """One of several sounds for when the unit cloaks."""
    cloak7: str
    """One of several sounds for when the unit cloaks."""
    cloak8: str
    """One of several sounds for when the unit cloaks."""
    cloak9: str
    """One of several sounds for when the unit cloaks."""
    uncloak1: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak2: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak3: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak4: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak5: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak6: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak7: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak8: str
    """One of several sounds for when the unit drops its cloak."""
    uncloak9: str
    """One of several sounds for when the unit drops its cloak."""
    count51: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count52: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count53: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count54: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count55: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count56: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count57: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count58: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count59: str
    """One of several sounds for when the self-destruct countdown reaches 5."""
    count41: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count42: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count43: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count44: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count45: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count46: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count47: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count48: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count49: str
    """One of several sounds for when the self-destruct countdown reaches 4."""
    count31: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count32: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count33: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count34: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count35: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count36: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count37: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count38: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count39: str
    """One of several sounds for when the self-destruct countdown reaches 3."""
    count21: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count22: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count23: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count24: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count25: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count26: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count27: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count28: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count29: str
    """One of several sounds for when the self-destruct countdown reaches 2."""
    count11: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count12: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count13: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count14: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count15: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count16: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count17: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count18: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count19: str
    """One of several sounds for when the self-destruct countdown reaches 1."""
    count01: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count02: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count03: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count04: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count05: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count06: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count07: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count08: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    count09: str
    """One of several sounds for when the self-destruct countdown reaches 0."""
    canceldestruct1: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct2: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct3: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct4: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct5: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct6: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct7: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct8: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canceldestruct9: str
    """One of several sounds for when the self-destruct countdown is stopped."""
    canselect: str | None
    """Meant as a sound for selecting the unit, but the game has no such event."""

class Side:
    name: str
    """What the side is called, such as ARM."""
    nameprefix: str
    """Letters that begin the names of the side's stock build page and buttons."""
    commander: str
    """Unit with which a player of this side begins."""
    font: str
    """File in fonts for the side's interface; the game stops if it is not there."""
    intgaf: str
    """GAF file in anims with the art of the side's panels."""
    energycolor: int
    """Palette index in which the energy gauge is drawn."""
    metalcolor: int
    """Palette index in which the metal gauge is drawn."""
    fontgui: str | None
    """Meant as the font of the side's buttons."""

class Map:
    missionname: str
    """Title that editors show; the game itself goes by the file's name."""
    missiondescription: str
    """Blurb that players read when they choose a map."""
    numplayers: str
    """Numbers of players the map is meant for, as free text that sets no limit."""
    planet: str
    """Kind of world, which decides the planet pictured in the briefing."""
    memory: str
    """Memory that the author recommends; the game does nothing with it."""
    minwindspeed: int
    """Weakest wind, where 5000 gives generators full output; a negative number acts as 100."""
    maxwindspeed: int
    """Strongest wind, where 5000 gives generators full output; a negative number acts as 2000."""
    tidalstrength: float
    """Energy per second for each point of tidalgenerator; a negative number acts as 0.5."""
    gravity: int
    """Pixels per second that a falling shot gains each second; a negative number acts as 112."""
    lavaworld: int
    """Unless 0, the map has lava in place of water."""
    nosealeveltrigger: int
    """Unless 0, a shot that lands in the sea disappears with no blast."""
    waterdoesdamage: int
    """Unless 0, the sea hurts the units in it."""
    waterdamage: int
    """Hit points per second that a harmful sea takes from a unit."""
    mapping: int
    """Whether a campaign mission's terrain has to be explored."""
    lineofsight: int
    """How line of sight works in a campaign mission."""
    maxunits: int
    """Most units that each player can have in a campaign mission."""
    killmul: float
    """Points scored for each unit destroyed."""
    timemul: float
    """Points scored for every two seconds of play."""
    brief: str
    """Text file in camps/briefs with the mission's briefing."""
    narration: str
    """Sound in camps/briefs that reads out the briefing."""
    missionhint: str
    """Text file in camps/hints; the game does nothing with it."""
    glamour: str
    """Picture in bitmaps/glamour that rewards a win."""
    glamoursound: str
    """Sound in camps/briefs that goes with the picture for a win."""
    useonlyunits: str
    """File in camps/useonly that lists, as sections, the units the mission permits."""
    nomovie: int
    """Unless 0, no film is played at the end."""
    killenemycommander: int
    """Unless 0, the player wins by destroying the enemy's commander."""
    destroyallunits: int
    """Unless 0, the player wins by destroying every enemy unit."""
    killallmobileunits: int
    """Unless 0, the player wins by destroying every enemy unit that moves."""
    buildunittype: str
    """Unit that the player wins by building."""
    captureunittype: str
    """Unit that the player wins by capturing."""
    killalloftype: str
    """Enemy unit that the player wins by wiping out."""
    killunittype: str
    """A unit and a count: the player wins by destroying that many."""
    moveunittoradius: str
    """A unit or ANYTYPE, then x, z and radius in pixels: getting it there wins."""
    unittypepassesx: str
    """A unit or ANYTYPE, then an x in pixels: getting it to that line wins."""
    unittypepassesz: str
    """A unit or ANYTYPE, then a z in pixels: getting it to that line wins."""
    victorytimerrunsout: int
    """Seconds after which the player wins, if more than 0."""
    commanderkilled: int
    """Unless 0, the player loses when their commander is destroyed."""
    allunitskilled: int
    """Unless 0, the player loses when left without a working unit."""
    allunitskilledoftype: str
    """Unit whose dying out loses the mission."""
    unittypekilled: str
    """A unit and a count: the player loses when that many die, on any side."""
    deathtimerrunsout: int
    """Seconds after which the player loses, if more than 0."""
    anyunitpassesx: int
    """The player loses when an enemy gets to this x in pixels, unless it is negative."""
    anyunitpassesz: int
    """The player loses when an enemy gets to this z in pixels, unless it is negative."""
    solarstrength: int | None
    """Meant as the strength of the sun, but solar plants yield the same everywhere."""
    size: str | None
    """The map's dimensions, as a note for people."""
    schemacount: int | None
    """Number of schemas, which the game counts for itself."""
    sealevel: int | None
    """Meant as the height of the sea, which the game takes from the terrain file."""
    impassiblewater: int | None
    """Meant to keep units out of the sea."""

class Schema:
    type: str
    """Game the schema is for: Network 1 to Network 4, or a campaign's Easy, Medium or Hard."""
    aiprofile: str
    """File in ai that guides computer players."""
    surfacemetal: int
    """Metal in each cell of ground that has no deposit."""
    humanmetal: int
    """Metal, and room for it, that the player begins a campaign mission with."""
    humanenergy: int
    """Energy, and room for it, that the player begins a campaign mission with."""
    computermetal: int
    """Metal, and room for it, that the enemy begins a campaign mission with."""
    computerenergy: int
    """Energy, and room for it, that the enemy begins a campaign mission with."""
    meteorweapon: str
    """Weapon that rains down as meteors; without one there are none."""
    meteorradius: int
    """Pixels over which the meteors of one shower scatter."""
    meteordensity: float
    """Meteors that fall each second of a shower."""
    meteorduration: float
    """Seconds that a meteor shower lasts."""
    meteorinterval: float
    """Seconds from the end of one meteor shower to the next."""
    mohometal: int | None
    """Meant as the metal that deep mines find, but they use the same as any other."""
