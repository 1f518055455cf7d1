package dev.molt.internal.core.audio;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** A WAV file, which {@code javax.sound} reads and converts. */
final class WavClip implements Clip {
    private static final String UNSUPPORTED =
            "its header is damaged, or it is compressed. Export it as PCM or as Ogg Vorbis";
    private static final int MAX_CHANNELS = 255;
    private static final int CHUNK_FRAMES = 512;

    private final byte[] content;
    private final int start;
    private final long frames;
    private final AudioFormat stored;
    private final AudioFormat floats;

    WavClip(byte[] content) throws IOException {
        this.content = content;
        ByteArrayInputStream rest = new ByteArrayInputStream(content);
        try {
            AudioInputStream file = AudioSystem.getAudioInputStream(rest);
            stored = file.getFormat();
            frames = file.getFrameLength();
        } catch (UnsupportedAudioFileException | EOFException problem) {
            throw new IOException(UNSUPPORTED, problem);
        }
        start = content.length - rest.available();
        int channels = stored.getChannels();
        floats = new AudioFormat(
                AudioFormat.Encoding.PCM_FLOAT, rate(), Float.SIZE, channels, channels * Float.BYTES, rate(), true);
        if (channels > MAX_CHANNELS || !AudioSystem.isConversionSupported(floats, stored)) {
            throw new IOException(UNSUPPORTED);
        } else if (frames * stored.getFrameSize() > rest.available()) {
            throw new IOException(ClipDecoder.CUT_SHORT);
        }
    }

    @Override
    public float rate() {
        return stored.getSampleRate();
    }

    @Override
    public long frames() {
        return frames;
    }

    @Override
    public Reader open() {
        AudioInputStream in = AudioSystem.getAudioInputStream(
                floats,
                new AudioInputStream(new ByteArrayInputStream(content, start, content.length - start), stored, frames));
        int channels = floats.getChannels();
        int frameBytes = floats.getFrameSize();
        Downmix downmix = new Downmix(channels);
        ByteBuffer bytes = ByteBuffer.allocate(CHUNK_FRAMES * frameBytes);
        return stereo -> {
            int wanted = Math.min(CHUNK_FRAMES, stereo.length / 2);
            int count = in.readNBytes(bytes.array(), 0, wanted * frameBytes) / frameBytes;
            Arrays.fill(stereo, 0, 2 * count, 0);
            for (int i = 0; i < count * channels; i++) {
                downmix.add(bytes.getFloat(i * Float.BYTES), i % channels, stereo, i / channels);
            }
            return count;
        };
    }
}
