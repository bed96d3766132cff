//! The kinds of file that any scene can be written as.

use super::Scene;
use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Svg,
    Png,
    Pdf,
    Tex,
}

impl PictureFormat {
    pub fn encode(self, scene: &Scene) -> Result<Vec<u8>, Error> {
        match self {
            PictureFormat::Svg => Ok(scene.to_svg().into_bytes()),
            PictureFormat::Png => super::png::png(&scene.to_svg()),
            PictureFormat::Pdf => super::pdf::pdf(&[scene.to_svg()]),
            PictureFormat::Tex => Ok(scene.to_tex().into_bytes()),
        }
    }
}
