package dev.molt.internal.reload.load;

import dev.molt.Component;
import dev.molt.internal.core.script.HookLoop;
import dev.molt.internal.core.script.PlainLoop;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.bytecode.ClassFiles;
import java.lang.invoke.MethodHandles;

/**
 * Gives each script its own copy of {@link PlainLoop}, which calls a hook such as {@code update} on all of a script's
 * instances. Each call in a copy then sees only one receiver class, so the JIT can inline it.
 */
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
