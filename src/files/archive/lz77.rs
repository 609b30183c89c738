//! Decodes the LZ77 variant of the original game's archives.

const RING_BYTES: usize = 4096;

/// Fills `output`. None unless the stream yields exactly that much and then ends properly.
///
/// The format speaks of a ring, but that only ever holds the latest output, so the output serves instead.
pub fn decode(input: &[u8], output: &mut [u8]) -> Option<()> {
    let mut input = input.iter().copied();
    let mut filled = 0;
    loop {
        let tag = input.next()?;
        for bit in 0..8 {
            if tag >> bit & 1 == 0 {
                *output.get_mut(filled)? = input.next()?;
                filled += 1;
                continue;
            }
            let word = usize::from(u16::from_le_bytes([input.next()?, input.next()?]));
            let (ring_index, length) = (word >> 4, (word & 15) + 2);
            if ring_index == 0 {
                return (filled == output.len()).then_some(());
            }
            // The first byte of the output sits at ring index 1.
            let distance = (filled + RING_BYTES - ring_index) % RING_BYTES + 1;
            let target = output.get_mut(..filled + length)?;
            for at in filled..filled + length {
                target[at] = at.checked_sub(distance).map_or(0, |from| target[from]);
            }
            filled += length;
        }
    }
}
