package dev.molt.internal.core.audio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.Reader;
import java.nio.FloatBuffer;

/** Makes a clip of a file's content. A short sound is decoded once, and a long one bit by bit whenever it plays. */
final class ClipDecoder {
    static final String CUT_SHORT = "it ends too early, as a half-written file does";

    /** About six seconds, or 2 MiB. */
    private static final int MAX_DECODED_FRAMES = 1 << 18;

    private static final int MAX_RATE = 768_000;
    private static final int CHUNK_FRAMES = 4096;

    private ClipDecoder() {}

    static Clip decode(byte[] content) throws IOException {
        Clip clip = switch (new String(content, 0, Math.min(4, content.length), ISO_8859_1)) {
            case "RIFF" -> new WavClip(content);
            case "OggS" -> ogg(content);
            case "" -> throw new IOException("it is empty");
            default -> throw new IOException("it is neither WAV nor Ogg Vorbis");
        };
        if (!(clip.rate() >= 1 && clip.rate() <= MAX_RATE)) {
            throw new IOException("its sample rate is " + (long) clip.rate() + ", and must be from 1 to " + MAX_RATE);
        }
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

    private static Clip ogg(byte[] content) throws IOException {
        try {
            return new OggClip(content);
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
