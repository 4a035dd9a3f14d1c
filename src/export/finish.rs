//! The finishes of bricks, as glTF's material extensions. A viewer that knows none of them still
//! has colour, alpha, metal, roughness and glow.
//! <https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos>

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::color::to_linear;
use crate::scene::{Finish, Material};

/// The indices of refraction of ABS, and of the polycarbonate of clear parts.
const ABS: f32 = 1.54;
const POLYCARBONATE: f32 = 1.58;

/// The wall of a brick, in LDraw units.
const WALL: f32 = 4.0;

/// LDraw's glowing colours have a luminance of 6%, which daylight would drown.
const GLOW: f32 = 4.0;

/// Each extension that `material` uses, by its name. Only the plastic of a brick has any.
pub(super) fn extensions(material: &Material) -> BTreeMap<&'static str, Value> {
    let mut all = BTreeMap::new();
    if material.ldraw_unit == 0.0 {
        return all;
    }
    let clearness = f32::from(u8::MAX - material.color[3]) / 255.0;
    if clearness > 0.0 {
        all.insert("KHR_materials_transmission", json!({"transmissionFactor": clearness}));
        all.insert("KHR_materials_volume", json!({"thicknessFactor": WALL * material.ldraw_unit}));
    }
    if material.metallic < 1.0 && material.finish != Finish::Rubber {
        let ior = if clearness > 0.0 { POLYCARBONATE } else { ABS };
        all.insert("KHR_materials_ior", json!({"ior": ior}));
    }

    let coat = |factor: f32| {
        let values = json!({"clearcoatFactor": factor, "clearcoatRoughnessFactor": 0.1});
        ("KHR_materials_clearcoat", values)
    };
    let film = |factor: f32| ("KHR_materials_iridescence", json!({"iridescenceFactor": factor}));
    let sheen = |color: [f32; 3], roughness: f32| {
        let values = json!({"sheenColorFactor": color, "sheenRoughnessFactor": roughness});
        ("KHR_materials_sheen", values)
    };
    match material.finish {
        Finish::Solid | Finish::Transparent | Finish::Chrome => {}
        Finish::Metal => all.extend([coat(0.5)]),
        Finish::Pearl => all.extend([coat(1.0), film(0.35)]),
        Finish::Rubber => all.extend([
            ("KHR_materials_specular", json!({"specularFactor": 0.5})),
            sheen([0.05; 3], 0.8),
        ]),
        // No extension has specks, so these are what they come to from afar.
        Finish::Glitter => all.extend([coat(1.0), film(material.speck_share.sqrt())]),
        Finish::Speckle => {
            let specks = to_linear(material.speck_color) * material.speck_share;
            all.extend([coat(0.5), sheen(specks.into(), 0.4)]);
        }
        // Black gives off nothing to strengthen.
        Finish::Glow if material.color[..3] == [0; 3] => {}
        Finish::Glow => {
            all.insert("KHR_materials_emissive_strength", json!({"emissiveStrength": GLOW}));
        }
    }
    all
}
