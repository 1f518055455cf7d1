package dev.molt.internal.core.audio;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises the formats that Molt does not play, so that a warning can name them. */
final class SoundFormats {
    private record Format(String name, String start) {}

    private static final List<Format> KNOWN = List.of(
            new Format("AAC", "\\xFF[\\xF0\\xF1\\xF8\\xF9]"),
            new Format("MP3", "ID3|\\xFF[\\xE2-\\xFD]"),
            new Format("FLAC", "fLaC|\\x7FFLAC"),
            new Format("Opus", "OpusHead"),
            new Format("Speex", "Speex"),
            new Format("MP4 (M4A)", "....ftyp"),
            new Format("AIFF", "FORM....AIF"),
            new Format("WMA", "\\x30\\x26\\xB2\\x75"),
            new Format("WebM or Matroska", "\\x1A\\x45\\xDF\\xA3"),
            new Format("CAF", "caff"),
            new Format("AU", "\\.snd"),
            new Format("RF64", "RF64"),
            new Format("Wave64", "riff"));

    private SoundFormats() {}

    /** Names the format from the first bytes of a file or an Ogg stream, given as an ISO-8859-1 string. */
    static Optional<String> nameOf(String header) {
        return KNOWN.stream()
                .filter(format -> Pattern.compile(format.start, Pattern.DOTALL)
                        .matcher(header)
                        .lookingAt())
                .map(Format::name)
                .findFirst();
    }
}
