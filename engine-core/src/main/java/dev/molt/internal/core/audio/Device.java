package dev.molt.internal.core.audio;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import org.jspecify.annotations.Nullable;

/** The system's default sound output. */
public final class Device implements Sink {
    private static final int FRAME_BYTES = 4;

    /**
     * The size of the output buffer, which is 46 ms. That outlasts a short garbage collection pause, and is short
     * enough for an effect to seem immediate.
     */
    private static final int BUFFER_FRAMES = 2048;

    private final ByteBuffer bytes =
            ByteBuffer.allocate(Mixer.BLOCK_FRAMES * FRAME_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final ShortBuffer shorts = bytes.asShortBuffer();
    private @Nullable SourceDataLine line;

    @Override
    public void open() throws LineUnavailableException {
        AudioFormat format = new AudioFormat(Mixer.RATE, 16, 2, true, false);
        try {
            line = AudioSystem.getSourceDataLine(format);
        } catch (IllegalArgumentException noneFits) {
            throw new LineUnavailableException(noneFits.getMessage());
        }
        line.open(format, BUFFER_FRAMES * FRAME_BYTES);
        line.start();
    }

    @Override
    public void write(short[] samples) throws LineUnavailableException {
        shorts.put(0, samples);
        if (requireNonNull(line).write(bytes.array(), 0, bytes.capacity()) <= 0) {
            // A lost device accepts no data and does not block, so without this the mixer would spin.
            throw new LineUnavailableException("The device is gone");
        }
    }

    @Override
    public void close() {
        if (line != null) {
            line.close();
            line = null;
        }
    }
}
