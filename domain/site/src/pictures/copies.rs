//! Turning an uploaded file into the copies that are served. They are encoded afresh from its pixels, so nothing else
//! in the file survives, such as where a photograph was taken.

use std::io::Cursor;

use base::{Error, Result, msg, picture::Picture};
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgb, RgbImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    imageops::FilterType,
};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

use super::Subject;

/// An A4 flyer at 600 dpi has 35.
pub const MAX_MEGAPIXELS: u64 = 40;
/// For the decoded pixels, at four bytes each.
const MAX_MEGABYTES: u64 = 4 * MAX_MEGAPIXELS;
const JPEG_QUALITY: u8 = 86;

/// So that uploads together need no more memory than one.
static DECODING: Semaphore = Semaphore::const_new(1);

pub struct Copies {
    pub(super) picture: Picture,
    pub(super) media_type: &'static str,
    pub(super) large: Vec<u8>,
    pub(super) small: Option<Vec<u8>>,
}

impl Subject {
    /// The longer side of the large copy and of the small one.
    fn sides(self) -> (u32, u32) {
        match self {
            Self::Show(_) => (1800, 900),
            Self::Logo => (800, 400),
        }
    }

    /// A logo has sharp edges, and may be transparent.
    fn format(self) -> ImageFormat {
        match self {
            Self::Show(_) => ImageFormat::Jpeg,
            Self::Logo => ImageFormat::Png,
        }
    }
}

impl Copies {
    pub(super) async fn read(of: Subject, file: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        let turn = DECODING.acquire().await.map_err(Error::internal)?;
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            Self::new(of, decode(file.as_ref(), of.sides().0)?)
        });
        work.await.map_err(Error::internal)?
    }

    /// Too slow for an async thread.
    pub fn new(of: Subject, image: DynamicImage) -> Result<Self> {
        let ((large_side, small_side), format) = (of.sides(), of.format());
        let image = if format == ImageFormat::Jpeg { on_white(image) } else { image.into_rgba8().into() };
        let image = shrunk(image, large_side);
        let (width, height, large) = (image.width(), image.height(), encode(&image, format)?);
        let small = (width.max(height) > small_side).then(|| encode(&shrunk(image, small_side), format)).transpose()?;
        let digest = hex::encode(&Sha256::digest(&large)[..16]);
        Ok(Self { picture: Picture { digest, width, height }, media_type: format.to_mime_type(), large, small })
    }
}

/// Upright, and no larger than twice `side`. Its content says what kind of file it is, never its name.
fn decode(file: &[u8], side: u32) -> Result<DynamicImage> {
    let too_heavy = || Error::invalid("file", msg!("picture-needs-memory", most = MAX_MEGABYTES));
    let refusal = |error| match error {
        ImageError::Limits(_) => too_heavy(),
        _ => Error::invalid("file", msg!("picture-unreadable")),
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_MEGABYTES << 20);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(Error::internal)?;
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(refusal)?;

    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(Error::invalid("file", msg!("picture-too-many-pixels", width, height, most = MAX_MEGAPIXELS)));
    }
    if decoder.total_bytes() > MAX_MEGABYTES << 20 {
        return Err(too_heavy());
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    // The finer filter works in floats, which for a picture of this size would take several times the memory.
    if width.max(height) > 2 * side {
        image = image.thumbnail(2 * side, 2 * side);
    }
    image.apply_orientation(orientation);
    Ok(image)
}

fn on_white(image: DynamicImage) -> DynamicImage {
    if !image.has_alpha() {
        return image.into_rgb8().into();
    }
    let image = image.into_rgba8();
    let flat = RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|channel| (255 - (255 - channel) * alpha / 255) as u8))
    });
    flat.into()
}

fn shrunk(image: DynamicImage, side: u32) -> DynamicImage {
    if image.width().max(image.height()) > side { image.resize(side, side, FilterType::CatmullRom) } else { image }
}

fn encode(image: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let written = match format {
        ImageFormat::Jpeg => image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)),
        _ => image.write_with_encoder(PngEncoder::new(&mut file)),
    };
    written.map(|()| file).map_err(Error::internal)
}
