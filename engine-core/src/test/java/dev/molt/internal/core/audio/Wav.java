package dev.molt.internal.core.audio;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** Writes WAV files without javax.sound, which is what reads them. */
record Wav(int rate, int channels, int bits, boolean floats, boolean extensible) {
    static final Wav MONO = new Wav(44_100, 1, 16, false, false);

    interface Signal {
        double at(int frame, int channel);
    }

    static byte[] level(double level, int frames) {
        return MONO.of(frames, (frame, channel) -> level);
    }

    byte[] of(int frames, Signal signal) {
        int frameBytes = channels * bits / 8;
        int formatBytes = extensible ? 40 : 16;
        short kind = (short) (floats ? 3 : 1);
        ByteBuffer out =
                ByteBuffer.allocate(28 + formatBytes + frames * frameBytes).order(ByteOrder.LITTLE_ENDIAN);
        out.put("RIFF".getBytes(US_ASCII)).putInt(out.capacity() - 8);
        out.put("WAVEfmt ".getBytes(US_ASCII)).putInt(formatBytes);
        out.putShort(extensible ? (short) 0xFFFE : kind).putShort((short) channels);
        out.putInt(rate).putInt(rate * frameBytes).putShort((short) frameBytes).putShort((short) bits);
        if (extensible) {
            out.putShort((short) 22).putShort((short) bits).putInt(0).putShort(kind);
            out.put(HexFormat.of().parseHex("000000001000800000aa00389b71"));
        }
        out.put("data".getBytes(US_ASCII)).putInt(frames * frameBytes);
        for (int i = 0; i < frames * channels; i++) {
            long sample = encode(signal.at(i / channels, i % channels));
            for (int shift = 0; shift < bits; shift += 8) {
                out.put((byte) (sample >> shift));
            }
        }
        return out.array();
    }

    private long encode(double value) {
        if (floats) {
            return bits == 64 ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value);
        }
        return Math.round(value * ((1L << (bits - 1)) - 1)) + (bits == 8 ? 128 : 0);
    }
}
