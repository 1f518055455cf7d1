package dev.molt.internal.core.audio;

import com.jcraft.jogg.Packet;
import com.jcraft.jorbis.Block;
import com.jcraft.jorbis.Comment;
import com.jcraft.jorbis.DspState;
import com.jcraft.jorbis.Info;
import java.io.IOException;
import java.util.Arrays;

/** An Ogg Vorbis file, which JOrbis decodes. */
final class OggClip implements Clip {
    private static final int HEADER_PACKETS = 3;

    private final byte[] content;
    private final float rate;
    private final long frames;

    OggClip(byte[] content) throws IOException {
        this.content = content;
        OggPackets packets = new OggPackets(content);
        rate = readHeaders(packets).rate;
        frames = Math.max(0, packets.skipToEnd());
    }

    @Override
    public float rate() {
        return rate;
    }

    @Override
    public long frames() {
        return frames;
    }

    @Override
    public Reader open() throws IOException {
        return new Decoder();
    }

    private static Info readHeaders(OggPackets packets) throws IOException {
        Info info = new Info();
        Comment comment = new Comment();
        info.init();
        comment.init();
        for (int i = 0; i < HEADER_PACKETS; i++) {
            Packet packet = packets.next();
            if (packet == null || info.synthesis_headerin(comment, packet) < 0) {
                throw new IOException("it is an Ogg file, but does not hold Vorbis. Export it as Ogg Vorbis");
            } else if (info.channels > 2) {
                // JOrbis cannot read the usual encoding of surround sound.
                throw new IOException("it has " + info.channels + " channels. Export it as mono or stereo, or as WAV");
            }
        }
        return info;
    }

    private final class Decoder implements Reader {
        private final OggPackets packets = new OggPackets(content);
        private final DspState state = new DspState();
        private final Block block;
        private final Downmix downmix;

        /** JOrbis puts its array of channels into the first item, and each channel's first index into {@code starts}. */
        private final float[][][] decoded = new float[1][][];

        private final int[] starts;

        /** The last packet is padded, and the padding would be a gap in a loop. */
        private long framesLeft = frames;

        Decoder() throws IOException {
            Info info = readHeaders(packets);
            state.synthesis_init(info);
            block = new Block(state);
            downmix = new Downmix(info.channels);
            starts = new int[info.channels];
        }

        @Override
        public int read(float[] stereo) throws IOException {
            int count = (int) Math.min(Math.min(framesReady(), stereo.length / 2), framesLeft);
            Arrays.fill(stereo, 0, 2 * count, 0);
            for (int channel = 0; channel < starts.length; channel++) {
                for (int i = 0; i < count; i++) {
                    downmix.add(decoded[0][channel][starts[channel] + i], channel, stereo, i);
                }
            }
            state.synthesis_read(count);
            framesLeft -= count;
            return count;
        }

        private int framesReady() throws IOException {
            int ready = state.synthesis_pcmout(decoded, starts);
            while (ready <= 0) {
                Packet packet = packets.next();
                if (packet == null) {
                    return 0;
                } else if (block.synthesis(packet) == 0) {
                    state.synthesis_blockin(block);
                }
                ready = state.synthesis_pcmout(decoded, starts);
            }
            return ready;
        }
    }
}
