package dev.molt.internal.core.livescene;

import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.core.scene.SceneFile;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The versions of the open scene's file: the one that play began with, the one that the game shows, and the newest. */
@Rewound
public final class SceneVersions {

    @NotRewound
    private String name = "";

    /**
     * The file's content when it was opened or last saved. It is parsed only on demand, to save memory for a large
     * scene.
     */
    @NotRewound
    private byte @Nullable [] first;

    @NotRewound
    private @Nullable SceneFile newest;

    @NotCompared
    private @Nullable ShownVersion shown;

    /**
     * Remembers this content of the scene's file as the version that play begins with, which {@link #first()} returns.
     * Call it when the scene is opened or saved.
     */
    public void beginWith(String scene, byte[] content) {
        name = scene;
        first = content;
        newest = shown == null ? null : SceneFile.parse(scene, content);
    }

    public String name() {
        return name;
    }

    /** Parses and returns the file as it was when opened or last saved. Empty if the scene has no file. */
    public Optional<SceneFile> first() {
        return Optional.ofNullable(first).map(content -> SceneFile.parse(name, content));
    }

    /**
     * Applies {@code migration} to the remembered content of the scene's file, which {@link #first()} parses. Call it
     * when script or field names have been rewritten in the file on disk, so that the two still match.
     */
    public void migrate(UnaryOperator<byte[]> migration) {
        first = first == null ? null : migration.apply(first);
    }

    /** Returns the newest version of the file, or null if the file has not changed during this play. */
    public @Nullable SceneFile newest() {
        return newest;
    }

    public void setNewest(@Nullable SceneFile file) {
        newest = file;
    }

    /** Returns the version last applied to the running game, or null if the game still shows the one it began with. */
    public @Nullable ShownVersion shown() {
        return shown;
    }

    public void setShown(@Nullable ShownVersion version) {
        shown = version;
    }
}
