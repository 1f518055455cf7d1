package dev.molt.internal.edit;

import dev.molt.internal.play.PlayState;
import dev.molt.internal.play.Session;
import dev.molt.internal.project.Settings;
import dev.molt.internal.report.MoltException;
import dev.molt.internal.scene.SceneShelf;
import dev.molt.internal.world.LiveActor;
import dev.molt.internal.world.LiveWorld;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The open scene. For the game thread alone. */
public final class Document {
    private final Session session;
    private final String name;
    private @Nullable String error;
    private boolean dirty;

    /** Opens the project's first scene. One that cannot be loaded is reported, and the world stays empty. */
    public Document(Session session) {
        this.session = session;
        LiveWorld world = session.world();
        name = world.settings().scene();
        if (Files.exists(world.project().scene(name)) || !name.equals(Settings.DEFAULT.scene())) {
            SceneShelf shelf = world.builder().shelf();
            shelf.requireExisting(name);
            try {
                world.builder().build(world.builder().checked(shelf.read(name).file()));
            } catch (MoltException refusal) {
                error = refusal.getMessage();
                world.log().error(error);
            }
        }
    }

    public Optional<String> error() {
        return Optional.ofNullable(error);
    }

    public boolean isDirty() {
        return dirty;
    }

    public boolean noticeDisk() {
        return false;
    }

    public List<LiveActor> withPossibleReferrers(List<LiveActor> actors) {
        return actors;
    }

    public <T> T edit(String label, Supplier<List<LiveActor>> concerned, Supplier<T> change) {
        T result = change.get();
        dirty |= session.state() == PlayState.STOPPED;
        return result;
    }
}
