package dev.molt.internal.core.script;

import dev.molt.Component;
import dev.molt.RunOrder;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;

/** One version of one script: how to make its instances, and which hooks they need. */
@NotRewound
public final class Script {
    private final Class<? extends Component> type;
    private final String name;
    private final Supplier<? extends Component> factory;
    private final Supplier<HookLoop> loops;
    private final Set<Hook> overridden = EnumSet.noneOf(Hook.class);
    private final int runOrder;

    /**
     * Describes a script class. {@code loops} supplies the {@link HookLoop} that calls a hook on all the script's
     * instances. No other script should use that loop's class, so that the JIT can inline this script's hooks.
     */
    public Script(Class<? extends Component> type, Supplier<? extends Component> factory, Supplier<HookLoop> loops) {
        this.type = type;
        this.name = nameOf(type.getName());
        this.factory = factory;
        this.loops = loops;
        RunOrder order = type.getAnnotation(RunOrder.class);
        runOrder = order == null ? 0 : order.value();
        for (Hook hook : Hook.values()) {
            if (hook.isOverriddenIn(type)) {
                overridden.add(hook);
            }
        }
    }

    /** A script whose instances are made by reflection. */
    public static Script of(Class<? extends Component> type, Supplier<HookLoop> loops) {
        return new Script(type, () -> Reflect.construct(type), loops);
    }

    public static String nameOf(String binaryName) {
        return binaryName.replace('$', '.');
    }

    public static String simpleName(String fullName) {
        return fullName.substring(fullName.lastIndexOf('.') + 1);
    }

    public String name() {
        return name;
    }

    public Class<? extends Component> type() {
        return type;
    }

    public int runOrder() {
        return runOrder;
    }

    public boolean overrides(Hook hook) {
        return overridden.contains(hook);
    }

    /** Whether both versions of a script have the same run order, and override the same hooks. */
    public boolean isScheduledLike(Script other) {
        return runOrder == other.runOrder && overridden.equals(other.overridden);
    }

    /** Runs the script's constructor, which may throw anything. */
    public Component create() {
        return factory.get();
    }

    public HookLoop newLoop() {
        return loops.get();
    }
}
