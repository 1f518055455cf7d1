package dev.molt.internal.core.render;

import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import org.jspecify.annotations.Nullable;

/** The project's images. Each is read again when its file changes, and each bad version is reported once. */
final class Images {
    /**
     * The image cache may use the maximum heap size divided by this number, that is, a sixth of the heap. Beyond that,
     * images that are no longer drawn are evicted.
     */
    private static final int PARTS_OF_HEAP = 6;

    private final Bitmap placeholder = Bitmap.placeholder();

    private final AssetCache<Bitmap> files;

    // The latest lookup is cached, because a sprite asks for the same image several times in a row.
    private @Nullable String latestName;
    private Bitmap latest = placeholder;

    Images(Project project, Log log) {
        files = new AssetCache<>(
                project,
                log,
                "drawn",
                "A placeholder stands in until a PNG, JPEG or GIF is saved there.",
                Bitmap::decode);
        files.onDrop(Bitmap::discard);
        files.limitTo(
                Runtime.getRuntime().maxMemory() / PARTS_OF_HEAP, image -> (long) Integer.BYTES * image.pixels.length);
    }

    /** Call this before each picture. Each image file is then checked for changes at its next use. */
    void beginPicture() {
        files.expire();
        latestName = null;
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    Bitmap get(String name) {
        if (name == null || name != latestName) {
            Bitmap image = files.get(name);
            latest = image == null ? placeholder : image;
            latestName = name;
        }
        return latest;
    }
}
