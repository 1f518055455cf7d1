package dev.molt.internal.editor.window;

import dev.molt.Asset;
import java.util.Locale;

/** Which files are which kind of asset, going by their extensions. */
final class AssetKinds {
    private AssetKinds() {}

    static Asset.Kind of(String name) {
        return switch (extensionOf(name)) {
            case "png", "jpg", "jpeg", "gif", "bmp" -> Asset.Kind.IMAGE;
            case "json" -> Asset.Kind.SHEET;
            case "wav", "ogg" -> Asset.Kind.SOUND;
            case "ttf", "otf" -> Asset.Kind.FONT;
            case "tmx", "tmj" -> Asset.Kind.MAP;
            default -> Asset.Kind.ANY;
        };
    }

    /**
     * Whether the file can be assigned to an asset property of the wanted kind. A plain image also counts as a sheet.
     */
    static boolean fits(String name, Asset.Kind wanted) {
        Asset.Kind kind = of(name);
        return wanted == Asset.Kind.ANY || kind == wanted || kind == Asset.Kind.IMAGE && wanted == Asset.Kind.SHEET;
    }

    /** Returns the file's extension in lower case and without the dot, or an empty string if it has none. */
    static String extensionOf(String name) {
        int dot = name.lastIndexOf('.');
        return dot <= name.lastIndexOf('/') ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }
}
