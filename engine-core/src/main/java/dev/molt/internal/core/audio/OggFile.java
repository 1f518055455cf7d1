package dev.molt.internal.core.audio;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.jcraft.jogg.Page;
import com.jcraft.jogg.SyncState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sound in an Ogg file. The file consists of one or more sections, called <em>links</em>, which play in turn.
 * A link interleaves the pages of one or more streams, such as the sound and a cover picture, and begins with the first
 * page of each stream. Of each link, the first Vorbis stream is played.
 */
final class OggFile {
    static final String DAMAGED = "its data is damaged";

    private final List<Clip> links = new ArrayList<>();

    // These describe the link that is being read.
    private final Set<Integer> serialNumbers = new HashSet<>();
    private @Nullable VorbisStream sound;
    private String otherFormat = "an Ogg file without Vorbis";
    private boolean isPastFirstPages;

    private OggFile() {}

    /** Returns a clip for each link. A page that is missing or fails its checksum is an error. */
    static List<Clip> read(byte[] content) throws IOException {
        SyncState pages = new SyncState();
        pages.init();
        int start = pages.buffer(content.length);
        System.arraycopy(content, 0, pages.data, start, content.length);
        pages.wrote(content.length);

        OggFile file = new OggFile();
        Page page = new Page();
        int at = 0;
        // pageseek returns a page's length. A negative result is the number of bytes that it skipped because they are
        // not an Ogg page, such as an ID3 tag at the file's end.
        for (int length = pages.pageseek(page); length != 0; length = pages.pageseek(page)) {
            if (length > 0) {
                file.add(page);
            } else if (beginsPage(content, at)) {
                throw new IOException(DAMAGED);
            }
            at += Math.abs(length);
        }
        if (beginsPage(content, at) || file.sound != null && !file.sound.hasEnded()) {
            throw ConvertibleSoundException.cutShort();
        }
        file.endLink();
        return file.links;
    }

    private static boolean beginsPage(byte[] content, int at) {
        return new String(content, at, Math.min(4, content.length - at), ISO_8859_1).equals("OggS");
    }

    private void add(Page page) throws IOException {
        if (page.bos() != 0) {
            beginStream(page);
        } else if (serialNumbers.contains(page.serialno())) {
            isPastFirstPages = true;
        } else {
            throw new IOException(DAMAGED);
        }
        if (sound != null && sound.serialNumber() == page.serialno()) {
            sound.add(page);
        }
    }

    private void beginStream(Page page) throws IOException {
        if (isPastFirstPages) {
            endLink();
        }
        serialNumbers.add(page.serialno());
        String header = new String(page.body_base, page.body, page.body_len, ISO_8859_1);
        if (sound == null && header.startsWith("\1vorbis")) {
            sound = new VorbisStream(page.serialno());
        } else {
            otherFormat = SoundFormats.nameOf(header).orElse(otherFormat);
        }
    }

    private void endLink() throws IOException {
        if (sound == null) {
            throw ConvertibleSoundException.unsupported(otherFormat);
        }
        links.add(sound.toClip());
        sound = null;
        serialNumbers.clear();
        isPastFirstPages = false;
    }
}
