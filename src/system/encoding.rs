//! Turning the bytes of a file into UTF-8. A page gets text from its browser, so it leaves out the
//! decoders, which would be a fifth of its download.

#[cfg(not(target_family = "wasm"))]
pub(crate) type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;
#[cfg(target_family = "wasm")]
pub(crate) type Decoded<R> = R;

pub(crate) fn decoded<R: std::io::Read>(input: R) -> Decoded<R> {
    #[cfg(not(target_family = "wasm"))]
    let input = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    input
}
