package dev.molt.internal.core.world;

import dev.molt.internal.core.actor.Faults;
import dev.molt.internal.core.actor.Lifecycle;
import dev.molt.internal.core.actor.PoolRegistry;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.tick.Clock;

/** The order of one frame. */
final class FrameRunner {
    private FrameRunner() {}

    static void run(LiveWorld world, Clock clock, float unscaledDt) {
        world.sources().beginFrame(clock.frame());
        try {
            long began = System.nanoTime();
            boolean paused = world.paused();
            world.faults().retakeHeadroomIfDue();
            MemoryReserve.require();
            world.window().beginFrame(world.input().pending().window());
            world.input().beginFrame(world.camera());
            runHooks(world, clock, clock.beginFrame(unscaledDt), paused);
            clock.endFrame(paused);
            world.scenes().endFrame();
            world.audio().endFrame();
            world.context().frameTimes().add(System.nanoTime() - began);
        } finally {
            world.sources().end();
        }
    }

    private static void runHooks(LiveWorld world, Clock clock, float dt, boolean paused) {
        Faults faults = world.faults();
        Lifecycle lifecycle = world.lifecycle();
        PoolRegistry pools = world.pools();
        try {
            faults.setInFrame(true);
            lifecycle.beginFrame();
            pools.indexes().beginPass(null);
            lifecycle.startNewComponents(paused);
            pools.run(Hook.UPDATE, dt, paused, faults);
            pools.indexes().beginPass(world.ticker());
            world.ticker().broadcast(clock.frameSeconds(), dt, paused);
            pools.run(Hook.LATE_UPDATE, dt, paused, faults);
        } finally {
            pools.indexes().endPass();
            faults.setInFrame(false);
            lifecycle.endFrame();
        }
    }
}
