package dev.molt.internal.control.document;

import dev.molt.MoltException;
import dev.molt.internal.core.session.Session;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps the unsaved edits of every scene in autosaves, and tells people where those are. */
final class UnsavedWork {
    /**
     * With up to this many actors, each edit is autosaved before its command returns. A larger world is autosaved a
     * little later, so that edits stay fast.
     */
    private static final int SMALL_WORLD = 100;

    private static final Executor SOON = CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS, Runnable::run);

    private final Session session;
    private final Supplier<String> openScene;
    private final SceneEdits edits;
    private final OtherScenes others;
    private final Autosave autosave;
    private boolean due;
    private boolean warned;

    UnsavedWork(Session session, Supplier<String> openScene, SceneEdits edits, OtherScenes others, Autosave autosave) {
        this.session = session;
        this.openScene = openScene;
        this.edits = edits;
        this.others = others;
        this.autosave = autosave;
    }

    boolean any() {
        return edits.isDirty()
                || !others.drafts().isEmpty()
                || !edits.keptElsewhere().isEmpty();
    }

    /** Autosaves now, or soon in a large world and during the many edits of a drag. */
    void afterEdit() {
        warned = false;
        int size = Math.max(
                session.world().actors().count(), session.sceneAtPlay().actors().size());
        if (!any() || size <= SMALL_WORLD && !edits.isJoining()) {
            write();
        } else if (!due) {
            due = true;
            SOON.execute(() -> session.mailbox().post(() -> {
                due = false;
                write();
                return true;
            }));
        }
    }

    /** Autosaves every scene, and returns a message that says where the edits are. */
    Optional<String> setAside() {
        warned = true;
        return Stream.concat(setOpenSceneAside().stream(), others.autosave(edits.keptElsewhere()).stream())
                .reduce((one, other) -> one + " " + other);
    }

    /**
     * Autosaves every scene and returns a message that says where the edits are, unless {@link #setAside} has already
     * done so since the last edit.
     */
    Optional<String> setAsideIfUntold() {
        return warned ? Optional.empty() : setAside();
    }

    Optional<String> setOpenSceneAside() {
        return edits.isDirty() ? Optional.of(autosave.setAside(openScene.get(), edits.scene())) : Optional.empty();
    }

    /**
     * Autosaves the open scene's unsaved edits, if any, and returns a message that says where they are. Call it before
     * closing the scene. It throws if the autosave fails, as closing would then lose the edits.
     */
    Optional<String> secureOpenScene() {
        Optional<String> word = setOpenSceneAside();
        if (word.isPresent() && autosave.isFailing()) {
            throw new MoltException("The unsaved edits to scenes/" + openScene.get()
                    + ".json cannot be autosaved, so the scene stays open."
                    + " 'save' them first, or drop them with 'load SCENE --force'.");
        }
        return word;
    }

    /** Returns a message that tells the user how to recover the scene's autosave. */
    String offer(String scene) {
        return "An autosave holds unsaved edits to scenes/" + scene + ".json. "
                + (scene.equals(openScene.get()) ? "Type" : "Type 'load " + scene + "', then")
                + " 'recover' to bring them back, or 'recover --discard' to drop them.";
    }

    private void write() {
        others.autosave(edits.keptElsewhere());
        if (setOpenSceneAside().isEmpty()) {
            autosave.dropOwn();
        }
    }
}
