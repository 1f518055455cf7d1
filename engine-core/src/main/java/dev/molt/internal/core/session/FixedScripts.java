package dev.molt.internal.core.session;

import dev.molt.Component;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.HookLoop;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.script.ScriptStatics;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A script list whose classes were compiled ahead and never change: a shipped game's, or a test's. */
@NotRewound
public class FixedScripts implements ScriptList {
    private final Map<String, Script> scripts = new TreeMap<>();
    private final Map<String, String> formerNames = new HashMap<>();
    private Supplier<List<Class<?>>> initialized = ScriptStatics::initializedClasses;

    public final void add(
            Class<? extends Component> type, Supplier<? extends Component> factory, Supplier<HookLoop> loops) {
        Script script = new Script(type, factory, loops);
        scripts.put(script.name(), script);
        Layout.formerNames(type).forEach(former -> ScriptList.noteFormerName(formerNames, former, script.name()));
    }

    /**
     * Adds a script by its class name. This is for a class whose constructor the caller cannot access, so its instances
     * are made by reflection.
     */
    public final void add(String binaryName, ClassLoader loader, Supplier<HookLoop> loops) {
        try {
            Class<? extends Component> type =
                    Class.forName(binaryName, false, loader).asSubclass(Component.class);
            add(type, () -> Reflect.construct(type), loops);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public final Collection<String> names() {
        return scripts.keySet();
    }

    @Override
    public final @Nullable Script find(String fullName) {
        return scripts.get(fullName);
    }

    @Override
    public final Map<String, String> formerNames() {
        return formerNames;
    }

    @Override
    public final List<Class<?>> initializedClasses() {
        return initialized.get();
    }

    /**
     * Returns a description of these scripts' classes if Maven or an IDE compiled them, and nothing if Molt did. Only
     * classes that Molt compiled report when they are initialized. So if there is a result, {@link #initializedClasses}
     * gets its list from that object from now on.
     */
    public final Optional<PlainScripts> examineIfPlain() {
        List<Class<?>> types =
                scripts.values().stream().<Class<?>>map(Script::type).toList();
        Optional<PlainScripts> plain =
                ServiceLoader.load(PlainScripts.Finder.class).findFirst().flatMap(finder -> finder.find(types));
        plain.ifPresent(found -> initialized = found::initializedClasses);
        return plain;
    }
}
