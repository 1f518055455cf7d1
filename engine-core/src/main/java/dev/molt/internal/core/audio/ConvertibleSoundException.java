package dev.molt.internal.core.audio;

import java.io.File;
import java.io.IOException;

/** A file that Molt cannot play as it is, but that FFmpeg may turn into one that it can. */
final class ConvertibleSoundException extends IOException {
    private static final long serialVersionUID = 1;

    private final String options;

    private ConvertibleSoundException(String causeAndAdvice, String options) {
        super(causeAndAdvice);
        this.options = options;
    }

    static ConvertibleSoundException unsupported(String format) {
        return new ConvertibleSoundException("it is " + format + ", and Molt plays WAV and Ogg Vorbis. Convert it", "");
    }

    static ConvertibleSoundException unknown() {
        return new ConvertibleSoundException("it is neither WAV nor Ogg Vorbis. If it holds sound, convert it", "");
    }

    static ConvertibleSoundException unreadableWav() {
        return new ConvertibleSoundException("its header is damaged, or it is a compressed WAV. Convert it", "");
    }

    static ConvertibleSoundException surround(int channels) {
        return new ConvertibleSoundException(
                "it has " + channels + " channels, and Ogg Vorbis must be mono or stereo. Convert it", " -ac 2");
    }

    static ConvertibleSoundException cutShort() {
        return new ConvertibleSoundException(
                "it ends too early, as a half-written file does. If no more is to come, keep what it has", "");
    }

    /**
     * Returns the message, followed by an FFmpeg command that converts the asset to Ogg Vorbis. The command's paths are
     * relative to the project's folder.
     */
    String withCommandFor(String asset) {
        String stem = asset.replaceFirst("\\.[^./]*$", "");
        String target = stem + (asset.equalsIgnoreCase(stem + ".ogg") ? "-converted.ogg" : ".ogg");
        return getMessage() + " with `ffmpeg -i " + quoted("assets/" + asset) + " -vn" + options + " -c:a libvorbis "
                + quoted("assets/" + target) + "`";
    }

    private static String quoted(String path) {
        if (path.matches("[\\w./-]+")) {
            return path;
        }
        return File.separatorChar == '\\' ? '"' + path + '"' : "'" + path.replace("'", "'\\''") + "'";
    }
}
