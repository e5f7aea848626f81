//! QR codes: always dark on white, with the quiet zone that scanners need.

use qrcode::{Color, QrCode};

use crate::{Error, Result};

const QUIET_ZONE: usize = 4;

pub struct QrImage(QrCode);

impl QrImage {
    pub fn of(text: &str) -> Result<Self> {
        QrCode::new(text).map(Self).map_err(Error::internal)
    }

    fn side(&self) -> usize {
        self.0.width() + 2 * QUIET_ZONE
    }

    fn is_dark(&self, x: usize, y: usize) -> bool {
        let inside = |at: usize| at.checked_sub(QUIET_ZONE).filter(|&at| at < self.0.width());
        inside(x).zip(inside(y)).is_some_and(|module| self.0[module] == Color::Dark)
    }

    pub fn svg(&self) -> String {
        let side = self.side();
        let modules = (0..side * side).map(|index| (index % side, index / side));
        let path: String =
            modules.filter(|&(x, y)| self.is_dark(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{side}v{side}H0z"/><path d="{path}"/></svg>"##
        )
    }

    /// Large enough for a poster.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.png_at(3)
    }

    /// At one bit a pixel, and `scale` bytes a module.
    pub fn png_at(&self, scale: usize) -> Result<Vec<u8>> {
        let side = self.side() * scale * 8;
        let row = |y| Vec::from_iter((0..side / 8).map(|byte| if self.is_dark(byte / scale, y) { 0 } else { 0xff }));
        let pixels = Vec::from_iter((0..self.side()).map(|y| row(y).repeat(scale * 8))).concat();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side as u32, side as u32);
        encoder.set_depth(png::BitDepth::One);
        let mut writer = encoder.write_header().map_err(Error::internal)?;
        writer.write_image_data(&pixels).map_err(Error::internal)?;
        writer.finish().map_err(Error::internal)?;
        Ok(file)
    }
}
