package dev.molt.internal.reload.load;

import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.script.StockScripts;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.source.SourceFile;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The script list of a live project: the scripts of whichever generation is current. Only the game thread changes it.
 */
@NotRewound
public final class LiveScripts implements ScriptList {
    private volatile Generation current;
    private volatile Change deferred = Change.NONE;
    private Consumer<Generation> onRenewal = retired -> {};

    private final Set<String> claimed = ConcurrentHashMap.newKeySet();

    public LiveScripts(Generation first) {
        current = first;
        first.platform().classesByName().follow(this::current);
    }

    public Generation current() {
        return current;
    }

    /**
     * Reserves the class name of a file that does not compile. If Molt has a built-in script of the same name, scenes
     * that mean the user's script then do not get the built-in one instead.
     */
    public void noteBroken(String path) {
        claimed.add(SourceFile.fileName(path).replaceFirst("\\.java$", ""));
    }

    @Override
    public boolean hasClaimed(String simpleName) {
        return claimed.contains(simpleName);
    }

    public void switchTo(Generation next) {
        if (!current.hasSameLoadersAs(next)) {
            current.scriptNames().stream()
                    .map(Script::simpleName)
                    .filter(StockScripts::hasSimpleName)
                    .forEach(claimed::add);
            next.platform().virtualCalls().reset();
        }
        current = next;
        next.platform().libraries().renewContext();
    }

    /** Sets the change that the next {@link #renew} will apply. Safe on any thread. */
    public void deferToRenewal(Change change) {
        deferred = change;
    }

    /** The change that the next {@link #renew} will apply. Safe on any thread. */
    public Change deferred() {
        return deferred;
    }

    /** Sets the listener that {@link #renew} calls with the generation that it has replaced. */
    public void onRenewal(Consumer<Generation> listener) {
        onRenewal = listener;
    }

    @Override
    public Collection<String> names() {
        return current.scriptNames();
    }

    @Override
    public @Nullable Script find(String fullName) {
        return current.script(fullName);
    }

    @Override
    public Map<String, String> formerNames() {
        return current.formerScriptNames();
    }

    @Override
    public @Nullable Class<?> classNamed(String binaryName) {
        Class<?> script = current.load(binaryName.replace('.', '/'));
        try {
            return script != null
                    ? script
                    : Class.forName(binaryName, false, current.platform().libraries());
        } catch (ClassNotFoundException gone) {
            return null;
        }
    }

    @Override
    public String initializerOf(Field field) {
        Initializer initializer = SourceFacts.initializerOf(field);
        return field.getGenericType().getTypeName() + (initializer == null ? "" : initializer.fingerprint());
    }

    @Override
    public void renew() {
        Generation retired = current;
        Change change = deferred;
        deferred = Change.NONE;
        if (!change.equals(Change.NONE)
                || retired.loaders().stream()
                        .anyMatch(loader -> !loader.initializedClasses().isEmpty())) {
            switchTo(retired.renewed(change));
            onRenewal.accept(retired);
        }
    }

    @Override
    public List<Class<?>> initializedClasses() {
        return current.loaders().stream()
                .flatMap(loader -> loader.initializedClasses().stream())
                .toList();
    }
}
