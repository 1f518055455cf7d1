package dev.molt.internal.core.audio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.List;

/**
 * Turns a sound file's bytes into a playable {@link Clip}. A short sound is decoded once and kept in memory. A long one
 * is decoded piece by piece each time that it plays.
 */
public final class ClipDecoder {
    /** The longest clip that is kept decoded in memory: about six seconds, or 2 MiB. */
    private static final int MAX_DECODED_FRAMES = 1 << 18;

    private static final int MAX_RATE = 768_000;
    private static final int HEADER_BYTES = 16;
    private static final int CHUNK_FRAMES = 4096;

    private ClipDecoder() {}

    /**
     * Decodes a sound file. Its name, {@code asset}, is used only to suggest an FFmpeg command if it cannot be played.
     */
    public static Clip decode(String asset, byte[] content) throws IOException {
        try {
            return decodedIfShort(joined(linksOf(content)));
        } catch (ConvertibleSoundException problem) {
            throw new IOException(problem.withCommandFor(asset), problem);
        }
    }

    private static List<Clip> linksOf(byte[] content) throws IOException {
        String header = new String(content, 0, Math.min(HEADER_BYTES, content.length), ISO_8859_1);
        if (header.startsWith("RIFF")) {
            return List.of(new WavClip(content));
        } else if (header.startsWith("OggS")) {
            return ogg(content);
        } else if (header.isEmpty()) {
            throw new IOException("it is empty");
        }
        throw SoundFormats.nameOf(header)
                .map(ConvertibleSoundException::unsupported)
                .orElseGet(ConvertibleSoundException::unknown);
    }

    private static Clip joined(List<Clip> links) throws IOException {
        for (Clip link : links) {
            if (!(link.rate() >= 1 && link.rate() <= MAX_RATE)) {
                throw new IOException(
                        "its sample rate is " + (long) link.rate() + ", and must be from 1 to " + MAX_RATE);
            }
        }
        return links.size() == 1 ? links.get(0) : new ClipChain(links);
    }

    private static Clip decodedIfShort(Clip clip) throws IOException {
        Clip.Reader reader = clip.open();
        float[] chunk = new float[2 * CHUNK_FRAMES];
        int frames = reader.read(chunk);
        if (frames == 0) {
            throw new IOException("it holds no sound");
        } else if (clip.frames() > MAX_DECODED_FRAMES) {
            return clip;
        }
        FloatBuffer all = FloatBuffer.allocate(2 * (int) clip.frames());
        for (; frames > 0; frames = reader.read(chunk)) {
            all.put(chunk, 0, 2 * frames);
        }
        return new Decoded(clip.rate(), all.flip());
    }

    private static List<Clip> ogg(byte[] content) throws IOException {
        try {
            return OggFile.read(content);
        } catch (NoClassDefFoundError leftOut) {
            throw new IOException(
                    "it is an Ogg file, and this game lacks JOrbis, which decodes those."
                            + " Build the game again with the file in assets/, or add JOrbis to the class path",
                    leftOut);
        }
    }

    private record Decoded(float rate, FloatBuffer samples) implements Clip {
        @Override
        public long frames() {
            return samples.limit() / 2;
        }

        @Override
        public Reader open() {
            FloatBuffer rest = samples.duplicate();
            return stereo -> {
                int count = Math.min(stereo.length, rest.remaining());
                rest.get(stereo, 0, count);
                return count / 2;
            };
        }
    }
}
