package dev.molt.internal.core.render;

import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;

/** The project's images. Each is read again when its file changes, and each bad version is reported once. */
final class Images {
    final Bitmap placeholder = Bitmap.placeholder();

    private final AssetCache<Bitmap> files;
    private final Log log;

    Images(Project project, Log log) {
        this.log = log;
        files = new AssetCache<>(
                project,
                log,
                "drawn",
                "A placeholder stands in until a PNG, JPEG or GIF is saved there.",
                Bitmap::decode);
    }

    /** A file is looked at once for each picture that uses it. */
    void beginPicture() {
        files.expire();
    }

    Bitmap get(String name) {
        Bitmap image = files.get(name);
        return image == null ? placeholder : image;
    }

    /** Warns once for each version of the file, as the numbers may differ in every frame. */
    void reportMisuse(String name, Bitmap image, String problem, float x, float y, float width, float height) {
        if (!image.misuseReported) {
            image.misuseReported = true;
            log.warn("assets/" + name + " (" + image.width + " by " + image.height + " pixels) " + problem + ": x " + x
                    + ", y " + y + ", width " + width + ", height " + height + ". Check the call of canvas.image.");
        }
    }
}
