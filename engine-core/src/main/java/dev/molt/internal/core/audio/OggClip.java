package dev.molt.internal.core.audio;

import com.jcraft.jogg.Packet;
import com.jcraft.jorbis.Block;
import com.jcraft.jorbis.DspState;
import com.jcraft.jorbis.Info;
import java.util.Arrays;
import java.util.List;

/** The packets of one Vorbis stream, which JOrbis decodes. */
final class OggClip implements Clip {
    private final Info info;
    private final List<byte[]> packets;
    private final long firstFrame;
    private final long frames;

    /** The clip is the given range of the frames that the packets decode to. */
    OggClip(Info info, List<byte[]> packets, long firstFrame, long frames) {
        this.info = info;
        this.packets = List.copyOf(packets);
        this.firstFrame = firstFrame;
        this.frames = frames;
    }

    @Override
    public float rate() {
        return info.rate;
    }

    @Override
    public long frames() {
        return frames;
    }

    @Override
    public Reader open() {
        return new Decoder();
    }

    private final class Decoder implements Reader {
        private final DspState state = new DspState();
        private final Packet packet = new Packet();
        private final Block block;
        private final Downmix downmix = new Downmix(info.channels);

        /**
         * JOrbis puts its array of channels into the first item, and each channel's first index into {@code starts}.
         */
        private final float[][][] decoded = new float[1][][];

        private final int[] starts = new int[info.channels];
        private int nextPacket;
        private long framesLeft = frames;

        Decoder() {
            state.synthesis_init(info);
            block = new Block(state);
            // With no granule position, JOrbis trims no frames. This class does the trimming itself.
            packet.granulepos = -1;
            long toSkip = firstFrame;
            while (toSkip > 0 && framesReady() > 0) {
                int count = (int) Math.min(toSkip, framesReady());
                state.synthesis_read(count);
                toSkip -= count;
            }
        }

        @Override
        public int read(float[] stereo) {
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

        private int framesReady() {
            int ready = state.synthesis_pcmout(decoded, starts);
            while (ready == 0 && nextPacket < packets.size()) {
                packet.packetno = nextPacket;
                packet.packet_base = packets.get(nextPacket++);
                packet.bytes = packet.packet_base.length;
                if (block.synthesis(packet) == 0) {
                    state.synthesis_blockin(block);
                }
                if (nextPacket == 1) {
                    // The first packet only primes the decoder. JOrbis gives frames for it if it is a long block, as
                    // after a cut.
                    state.synthesis_read(state.synthesis_pcmout(decoded, starts));
                }
                ready = state.synthesis_pcmout(decoded, starts);
            }
            return ready;
        }
    }
}
