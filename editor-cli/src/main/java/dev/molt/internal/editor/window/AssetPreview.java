package dev.molt.internal.editor.window;

import java.awt.image.BufferedImage;
import org.jspecify.annotations.Nullable;

/**
 * What the editor shows of one asset.
 *
 * @param thumbnail null for a file that has no picture
 * @param caption such as the image's size, or what is wrong with the file
 */
record AssetPreview(@Nullable BufferedImage thumbnail, String caption, boolean isProblem) {
    static final AssetPreview NONE = new AssetPreview(null, "", false);

    static AssetPreview problem(String message) {
        return new AssetPreview(null, message, true);
    }
}
