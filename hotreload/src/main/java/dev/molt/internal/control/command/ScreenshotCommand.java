package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.MoltException;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.world.LiveWorld;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class ScreenshotCommand {
    private final LiveWorld world;
    private final GameThread game;

    /** The renderer is created at first use, on the game thread, as Java2D is slow to load. */
    private @Nullable Renderer renderer;

    ScreenshotCommand(LiveWorld world, GameThread game) {
        this.world = world;
        this.game = game;
    }

    /** Writes a PNG file of the game's view. A relative name is resolved against the engine's working directory. */
    Reply take(String name) {
        if (!name.toLowerCase(Locale.ROOT).endsWith(".png")) {
            throw new MoltException(
                    "'" + Wording.shorten(name) + "' does not end in .png, and a screenshot is a PNG file.");
        }
        byte[] png = game.call(() -> {
            renderer = renderer == null ? new Renderer(world) : renderer;
            return renderer.screenshot();
        });
        try {
            Path file = Path.of(name).toAbsolutePath();
            AtomicFile.write(world.context().project(), file, png);
            return Reply.of(TextNode.valueOf(file.toString()), "wrote " + file);
        } catch (IOException | InvalidPathException e) {
            throw new MoltException(name + " cannot be written: " + e + ". Choose another place.", e);
        }
    }
}
