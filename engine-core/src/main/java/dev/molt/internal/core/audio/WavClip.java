package dev.molt.internal.core.audio;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** A WAV file, which {@code javax.sound} reads and converts. */
final class WavClip implements Clip {
    private static final int MAX_CHANNELS = 255;
    private static final int CHUNK_FRAMES = 512;

    /**
     * A data length of at least this in a WAV header means "unknown". Programs write different huge numbers for that,
     * of which the lowest is GStreamer's 0x7FFF0000.
     */
    private static final long LOWEST_UNKNOWN_LENGTH = 0x7F00_0000L;

    private static final int RIFF_HEADER_BYTES = 8;

    private final byte[] content;
    private final int start;
    private final long frames;
    private final AudioFormat stored;
    private final AudioFormat floats;

    WavClip(byte[] content) throws IOException {
        this.content = content;
        ByteArrayInputStream rest = new ByteArrayInputStream(content);
        try {
            stored = AudioSystem.getAudioInputStream(rest).getFormat();
        } catch (UnsupportedAudioFileException | EOFException problem) {
            throw ConvertibleSoundException.unreadableWav();
        }
        start = content.length - rest.available();
        int channels = stored.getChannels();
        floats = new AudioFormat(
                AudioFormat.Encoding.PCM_FLOAT, rate(), Float.SIZE, channels, channels * Float.BYTES, rate(), true);
        if (channels > MAX_CHANNELS || !AudioSystem.isConversionSupported(floats, stored)) {
            throw ConvertibleSoundException.unreadableWav();
        }
        frames = dataLength(content, start) / stored.getFrameSize();
    }

    /**
     * Returns the length of the sound data in bytes. A program that writes to a pipe cannot go back to fill in the
     * header's lengths, and leaves them huge or zero. The data then extends to the end of the file.
     */
    private static long dataLength(byte[] content, int start) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        long stated = Integer.toUnsignedLong(file.getInt(start - Integer.BYTES));
        boolean statesFileLength = file.getInt(Integer.BYTES) == content.length - RIFF_HEADER_BYTES;
        int available = content.length - start;
        if (stated >= LOWEST_UNKNOWN_LENGTH || stated == 0 && !statesFileLength) {
            return available;
        } else if (stated > available) {
            throw ConvertibleSoundException.cutShort();
        }
        return stated;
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
