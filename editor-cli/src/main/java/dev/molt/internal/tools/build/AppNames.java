package dev.molt.internal.tools.build;

import dev.molt.internal.core.project.FileNames;
import java.text.Normalizer;
import java.util.HexFormat;

/**
 * Derives the file name and the macOS bundle identifier that jpackage needs from a game's name. Neither affects where
 * the game's saved games are stored.
 */
final class AppNames {
    private AppNames() {}

    /**
     * The name of the app's folder and launcher. On Linux, that launcher puts its own path into a shell command, and
     * Java cannot open a path with accents in the C locale. So only plain letters, digits, spaces and {@code . _ -} are
     * kept.
     */
    static String fileName(String game) {
        String plain = Normalizer.normalize(game, Normalizer.Form.NFD)
                .replaceAll("[^A-Za-z0-9 ._-]", "")
                .replaceAll(" +", " ")
                .replaceAll("^[ .-]+|[ .]+$", "");
        return FileNames.isPortable(plain) ? plain : "game-" + digest(game);
    }

    /**
     * Returns the bundle identifier, under which macOS stores an app's permissions and preferences. It ends with a hash
     * of the game's name, because different names may be equal once their special characters are removed.
     */
    static String bundleId(String game) {
        return "dev.molt.game." + fileName(game).replaceAll("[^A-Za-z0-9]+", "-") + "-" + digest(game);
    }

    private static String digest(String game) {
        return HexFormat.of().toHexDigits(game.hashCode());
    }
}
