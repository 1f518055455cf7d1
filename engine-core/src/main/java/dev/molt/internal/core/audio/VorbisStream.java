package dev.molt.internal.core.audio;

import com.jcraft.jogg.Packet;
import com.jcraft.jogg.Page;
import com.jcraft.jogg.StreamState;
import com.jcraft.jorbis.Comment;
import com.jcraft.jorbis.Info;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Collects one Vorbis stream from its Ogg pages, and works out which of its sample frames are meant to be heard.
 *
 * <p>Each page's header states a position: the number of frames from the stream's start to the page's end. If the first
 * audio page holds 576 frames but states 526, the file's start was cut, and the first 50 frames are dropped. If it
 * states more than it holds, as in a recording of a broadcast, the count did not begin at zero. Frames beyond the last
 * page's position are padding. They are dropped, as they would be heard as a gap in a loop.
 */
final class VorbisStream {
    private static final int HEADER_PACKETS = 3;
    private static final long NO_POSITION = -1;

    private final int serialNumber;
    private final StreamState stream = new StreamState();
    private final Info info = new Info();
    private final Comment comment = new Comment();
    private final List<byte[]> packets = new ArrayList<>();
    private int headersRead;
    private int lastBlockSize;
    private long storedFrames;

    /**
     * The position of the first sample frame in {@link #packets}, in the count of frames that the Ogg pages' headers
     * state. For example, -50 means that the sound's start was cut, and the first 50 frames must be dropped.
     */
    private long firstPosition;

    private long endPosition = NO_POSITION;
    private boolean hasEnded;

    VorbisStream(int serialNumber) {
        this.serialNumber = serialNumber;
        stream.init(serialNumber);
        info.init();
        comment.init();
    }

    int serialNumber() {
        return serialNumber;
    }

    boolean hasEnded() {
        return hasEnded;
    }

    void add(Page page) throws IOException {
        if (hasEnded || stream.pagein(page) < 0) {
            throw new IOException(OggFile.DAMAGED);
        }
        Packet packet = new Packet();
        for (int result = stream.packetout(packet); result != 0; result = stream.packetout(packet)) {
            if (result < 0) {
                // Pages are missing. That is allowed only between the headers and the first audio packet, where a
                // recording of a broadcast skips what was sent before it began.
                if (headersRead < HEADER_PACKETS || !packets.isEmpty()) {
                    throw new IOException(OggFile.DAMAGED);
                }
            } else if (headersRead < HEADER_PACKETS) {
                addHeader(packet);
            } else {
                addSound(packet);
            }
        }
        hasEnded = page.eos() != 0;
        if (storedFrames > 0 && page.granulepos() != NO_POSITION) {
            if (endPosition == NO_POSITION && !(hasEnded && isPadding(storedFrames - page.granulepos()))) {
                firstPosition = page.granulepos() - storedFrames;
            }
            endPosition = page.granulepos();
        }
    }

    /**
     * Whether the surplus of a stream with a single audio page is padding at its end. The surplus is the sample frames
     * that the page holds beyond the count in its header, and could also be frames to drop from the start. Padding is
     * at most one Vorbis block long, so a larger surplus must be at the start.
     */
    private boolean isPadding(long surplusFrames) {
        return surplusFrames <= lastBlockSize;
    }

    Clip toClip() throws IOException {
        if (headersRead < HEADER_PACKETS) {
            throw new IOException(OggFile.DAMAGED);
        }
        long start = Math.max(0, -firstPosition);
        long end = endPosition == NO_POSITION ? storedFrames : Math.min(storedFrames, endPosition - firstPosition);
        return new OggClip(info, packets, start, Math.max(0, end - start));
    }

    private void addHeader(Packet packet) throws IOException {
        if (info.synthesis_headerin(comment, packet) < 0) {
            throw new IOException(OggFile.DAMAGED);
        } else if (info.channels > 2) {
            // JOrbis cannot read the usual encoding of surround sound.
            throw ConvertibleSoundException.surround(info.channels);
        }
        headersRead++;
    }

    /**
     * Stores an audio packet, and counts the frames that it adds. Vorbis blocks overlap by half, so those are the
     * frames from the middle of the previous block to the middle of this one.
     */
    private void addSound(Packet packet) {
        int blockSize = info.blocksize(packet);
        if (blockSize > 0) {
            storedFrames += packets.isEmpty() ? 0 : (lastBlockSize + blockSize) / 4;
            lastBlockSize = blockSize;
            packets.add(Arrays.copyOfRange(packet.packet_base, packet.packet, packet.packet + packet.bytes));
        }
    }
}
