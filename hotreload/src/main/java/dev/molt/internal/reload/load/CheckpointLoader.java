package dev.molt.internal.reload.load;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.runtime.Checkpoint;
import java.lang.invoke.CallSite;
import java.util.function.Supplier;

/** Loads one project's own copy of {@link Checkpoint}, so that its watchdog does not affect other projects. */
final class CheckpointLoader extends ClassLoader implements Supplier<CallSite> {
    private final CallSite site;

    private CheckpointLoader(CallSite site) {
        super("checkpoint", getPlatformClassLoader());
        this.site = site;
    }

    /** Defines a new copy of {@link Checkpoint} whose checks go through that call site. */
    static Class<?> copyFor(CallSite site) {
        byte[] bytes = ClassFiles.bytesOf(Checkpoint.class);
        return new CheckpointLoader(site).defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    public CallSite get() {
        return site;
    }
}
