package dev.molt.internal.reload.load;

import dev.molt.Component;
import dev.molt.internal.core.script.HookLoop;
import dev.molt.internal.core.script.PlainLoop;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.lang.invoke.MethodHandles;

/** Gives each script its own copy of the loop class, so that the JIT sees one receiver class at each call. */
final class LoopCopies {
    private static final byte[] TEMPLATE = ClassFiles.bytesOf(PlainLoop.class);

    private LoopCopies() {}

    /**
     * Defines a copy of {@link PlainLoop} for the script, and returns an instance of it. The copy is a hidden class, so
     * it can be unloaded once that instance is unreachable.
     */
    static HookLoop make(Class<? extends Component> script) {
        try {
            MethodHandles.Lookup beside = MethodHandles.privateLookupIn(PlainLoop.class, MethodHandles.lookup());
            return (HookLoop) Reflect.construct(beside.defineHiddenClassWithClassData(TEMPLATE, script, true)
                    .lookupClass());
        } catch (IllegalAccessException inAnotherModule) {
            return new PlainLoop();
        }
    }
}
