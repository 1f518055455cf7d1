package dev.molt.internal.core.audio;

import com.jcraft.jogg.Packet;
import com.jcraft.jogg.Page;
import com.jcraft.jogg.StreamState;
import com.jcraft.jogg.SyncState;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the packets of an Ogg file in order. A page that is missing or fails its checksum is an error. */
final class OggPackets {
    static final String DAMAGED = "its data is damaged";

    private static final int CHUNK_BYTES = 4096;

    private final byte[] content;
    private final SyncState pages = new SyncState();
    private final StreamState stream = new StreamState();
    private final Page page = new Page();
    private final Packet packet = new Packet();
    private int bytesFed;
    private boolean begun;
    private boolean ended;

    OggPackets(byte[] content) {
        this.content = content;
        pages.init();
    }

    /** Null after the last. Each call reuses the same object. */
    @Nullable
    Packet next() throws IOException {
        int result = begun ? stream.packetout(packet) : 0;
        while (result == 0 && !ended) {
            takePage();
            result = stream.packetout(packet);
        }
        if (result < 0) {
            throw new IOException(DAMAGED);
        }
        return result == 0 ? null : packet;
    }

    /** Checks the rest of the file without decoding it, and returns the number of frames that its last page states. */
    long skipToEnd() throws IOException {
        while (next() != null) {
            // Reading a packet checks it.
        }
        long frames = page.granulepos();
        if (readPage() > 0) {
            throw severalStreams();
        }
        return frames;
    }

    private void takePage() throws IOException {
        int result = readPage();
        if (result <= 0) {
            throw new IOException(result == 0 ? ClipDecoder.CUT_SHORT : DAMAGED);
        } else if (!begun) {
            stream.init(page.serialno());
            begun = true;
        }
        if (stream.pagein(page) < 0) {
            throw severalStreams();
        }
        ended = page.eos() != 0;
    }

    /** 1 for a page, 0 at the file's end, and -1 for bytes that are no page. */
    private int readPage() {
        int result = pages.pageout(page);
        while (result == 0 && bytesFed < content.length) {
            int count = Math.min(CHUNK_BYTES, content.length - bytesFed);
            int at = pages.buffer(count);
            System.arraycopy(content, bytesFed, pages.data, at, count);
            pages.wrote(count);
            bytesFed += count;
            result = pages.pageout(page);
        }
        return result;
    }

    private static IOException severalStreams() {
        return new IOException("it holds several streams. Export it as one");
    }
}
