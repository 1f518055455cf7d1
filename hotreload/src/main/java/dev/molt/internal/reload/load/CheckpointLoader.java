package dev.molt.internal.reload.load;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.runtime.Checkpoint;
import java.lang.invoke.CallSite;
import java.util.function.Supplier;

/** Holds one project's copy of {@link Checkpoint}. */
final class CheckpointLoader extends ClassLoader implements Supplier<CallSite> {
    private final CallSite site;

    private CheckpointLoader(CallSite site) {
        super("checkpoint", getPlatformClassLoader());
        this.site = site;
    }

    /** A copy of the class that calls that site. */
    static Class<?> copyFor(CallSite site) {
        byte[] bytes = ClassFiles.bytesOf(Checkpoint.class);
        return new CheckpointLoader(site).defineClass(null, bytes, 0, bytes.length);
    }

    @Override
    public CallSite get() {
        return site;
    }
}
