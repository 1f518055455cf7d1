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

    /**
     * Creates a clip that skips the first {@code firstFrame} decoded sample frames, and then plays {@code frames} of
     * them.
     */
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
         * An output parameter of JOrbis's {@code synthesis_pcmout}. After that call, {@code decoded[0][channel]} holds
         * a channel's samples, which begin at the index {@code starts[channel]}.
         */
        private final float[][][] decoded = new float[1][][];

        private final int[] starts = new int[info.channels];
        private int nextPacket;
        private long framesLeft = frames;

        Decoder() {
            state.synthesis_init(info);
            block = new Block(state);
            // Give JOrbis no granule position (Ogg's count of samples), so that it does not trim the sound's start or
            // end. This class does the trimming itself.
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
                    // Discard any output of the first packet, which only primes a Vorbis decoder. JOrbis does give
                    // output for it if it is a long block, as in a file whose start was cut off.
                    state.synthesis_read(state.synthesis_pcmout(decoded, starts));
                }
                ready = state.synthesis_pcmout(decoded, starts);
            }
            return ready;
        }
    }
}
