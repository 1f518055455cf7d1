package dev.molt.internal.core.shipped;

import dev.molt.MoltException;
import dev.molt.internal.core.chance.ClockLog;
import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.input.InputLog;
import dev.molt.internal.core.jdk.RegionalSettings;
import dev.molt.internal.core.replay.Check;
import dev.molt.internal.core.replay.CheckTaker;
import dev.molt.internal.core.replay.Replay;
import dev.molt.internal.core.replay.ReplayWriter;
import dev.molt.internal.core.scene.SceneData;
import dev.molt.internal.core.script.ShippedClasses;
import dev.molt.internal.core.session.Playback;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Implements a built jar's {@code --record FILE}. It records each frame's input. Until a script fails, it also records
 * checks, which are the property values that the replay must reproduce.
 */
final class JarRecorder implements Playback {
    private final LiveWorld world;
    private final Path file;
    private final Replay.Start start;

    /** Each frame's input. Guarded by {@code this}, as the shutdown hook reads it while the game may still run. */
    private final InputLog input = new InputLog();

    private final CheckTaker taker = new CheckTaker();
    private long framesWritten = -1;
    private List<Check> checksWritten = List.of();

    /**
     * Starts recording, and writes the still empty replay file at once. A path that cannot be written is thus refused
     * before anybody has played.
     */
    JarRecorder(LiveWorld world, Path file) {
        this.world = world;
        this.file = file;
        String scene = world.context().settings().scene();
        start = Replay.Start.of(
                scene,
                Files.exists(world.context().project().scene(scene)) ? null : SceneData.EMPTY,
                world.context().settings(),
                RegionalSettings.now());
        world.sources().repeat(ThreadLocalRandom.current().nextLong(), new ClockLog(start.tickRate()));
        world.storage().recordReads();
        write();
    }

    /**
     * Gives each of the game's classes an identity hash that is derived from its name, as in a replay. Call it before
     * any of the classes is used as a key in a hash table.
     */
    static void hashClassesByName() {
        for (String name : ShippedClasses.names()) {
            try {
                ScriptChance.hashByName(Class.forName(name, false, JarRecorder.class.getClassLoader()));
            } catch (ClassNotFoundException | LinkageError notLoadable) {
                // Skip a class that cannot be loaded. If the game ever uses it, the game gets the same error then.
            }
        }
    }

    @Override
    public void playBegan() {
        check(taker::take);
    }

    @Override
    public void runFrame(LiveWorld ofTheSession, float dt) {
        // Record the input before running the frame. If the frame hangs or crashes, the replay needs that input to
        // reproduce the bug.
        synchronized (this) {
            input.add(world.input().pending().toFrame(dt));
        }
        boolean wasSound = world.faults().failures() == 0;
        world.runFrame(dt);
        check(taker::takeIfDue);
        if (wasSound && world.faults().failures() > 0) {
            // Save at the first failure, because the player may kill the process, and no shutdown hook runs then.
            save();
        }
    }

    /**
     * Records the game's final property values, which a replay must reproduce. Call it on the game thread when play has
     * ended, before the world is cleared.
     */
    void takeLastCheck() {
        check(taker::take);
    }

    /**
     * Writes the replay file if the recording has changed. If that fails, it logs the error and returns false. Any
     * thread may call it.
     */
    boolean save() {
        try {
            write();
            return true;
        } catch (MoltException unwritable) {
            world.log().error(unwritable.getMessage());
            return false;
        }
    }

    private synchronized void write() {
        List<Check> checks = taker.checks();
        if (input.frames() != framesWritten || !checks.equals(checksWritten)) {
            ReplayWriter.write(
                    new Replay(
                            start,
                            world.sources().seed(),
                            Replay.Surroundings.of(world, input.frames()),
                            input,
                            new TreeMap<>(),
                            checks),
                    file);
            framesWritten = input.frames();
            checksWritten = checks;
        }
    }

    /**
     * Has {@code take} record the property values that a replay must reproduce, unless a script has failed. Values from
     * after a failure are left out, so that the replay passes once the bug is fixed.
     */
    private void check(Consumer<LiveWorld> take) {
        if (world.faults().failures() == 0) {
            take.accept(world);
        }
    }
}
