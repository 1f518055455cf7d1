package dev.molt.internal.reload.patch;

import dev.molt.Component;
import dev.molt.World;
import dev.molt.internal.core.property.Attribute;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import java.lang.instrument.ClassDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** New code for loaded classes. {@link #load} may run on any thread. The rest is for the game thread, and journals what it changes. */
public final class Patch {
    public static final Patch NONE = new Patch(null, List.of(), Set.of(), Set.of());

    private final @Nullable Redefiner redefiner;
    private final List<FilePatch> files;
    private final Set<String> concernedFiles;
    /** The loaders of {@link #concernedFiles}; empty if no script has a {@code @ResetOnReload} field. */
    private final Set<ScriptLoader> resetting;

    Patch(
            @Nullable Redefiner redefiner,
            List<FilePatch> files,
            Set<String> concernedFiles,
            Set<ScriptLoader> resetting) {
        this.redefiner = redefiner;
        this.files = files;
        this.concernedFiles = concernedFiles;
        this.resetting = resetting;
    }

    /** The paths of the files that get new code. */
    public List<String> files() {
        return files.stream().map(file -> file.edit().unit().path()).toList();
    }

    /** The patched files and the files that use them. Their components get the reload hooks, as they would in a swap. */
    public Set<String> concernedFiles() {
        return concernedFiles;
    }

    /** Whether a swap would have replaced the class. */
    public boolean concerns(Class<?> type) {
        ScriptLoader loader = ScriptLoader.of(type);
        return loader != null && concernedFiles.contains(loader.anyPath());
    }

    /** The classes that get new code and are in use. */
    public List<Class<?>> classesInUse() {
        return files.stream()
                .flatMap(file -> file.edit().unit().classes().keySet().stream()
                        .<Class<?>>map(file.edit().loader()::load))
                .filter(ScriptLoader::isInitialized)
                .toList();
    }

    /** Defines and verifies the companion classes, while the game still runs. It may throw a {@link Redefiner.Refusal}. */
    public void load(Generation next) {
        try {
            files.forEach(file -> file.load(next));
        } catch (LinkageError e) {
            throw new Redefiner.Refusal(e);
        }
    }

    /** Marks the loaders of these files as not patchable, so that the next try is a swap. */
    public void noteRefusal(Redefiner.Refusal refusal) {
        files.forEach(file ->
                file.edit().loader().patches().refuse("the JVM refused the patch (" + refusal.getMessage() + ")"));
    }

    /**
     * Makes the new code the one that runs, in held callbacks too, and brings edited fields up to date. It may throw a
     * {@link Redefiner.Refusal}, or what an edited initializer throws.
     */
    public void apply(World world, Journal journal, ReloadWarnings warnings) {
        if (redefiner == null) {
            return;
        }
        FieldUpdates updates = new FieldUpdates(world, journal);
        files.forEach(file -> updates.noteOldValues(file.edit()));
        install(redefiner, FilePatch::after);
        journal.onUndo(() -> install(redefiner, file -> file.edit().loaded()));
        files.forEach(file -> HeldCallbacks.follow(file, journal, warnings));
        updates.apply();
    }

    /** Whether a new component of that class may now begin with other properties than before. */
    public boolean mayChangeDefaultsOf(Class<?> type) {
        if (!concerns(type)) {
            return false;
        }
        for (Attribute property : Layout.of(type).properties().values()) {
            Initializer now = SourceFacts.initializerOf(property.field());
            if (now != null && now.kind().compareTo(Initializer.Kind.PLAIN) > 0) {
                return true;
            }
        }
        return files.stream().anyMatch(file -> file.edit().editsConstructorOf(type));
    }

    /** Whether a component of that class has anything for {@link #reset}. */
    public boolean hasFieldsToReset(Class<?> type) {
        return !resetting.isEmpty() && !ResetFields.of(type).instanceFields().isEmpty();
    }

    /** Evaluates the component's {@code @ResetOnReload} fields again. */
    public static void reset(Component component, Journal journal) {
        ResetFields.of(component.getClass())
                .instanceFields()
                .forEach(field -> ResetFields.reset(field, component, journal));
    }

    /** Evaluates the static {@code @ResetOnReload} fields of the concerned classes again. */
    public void resetStatics(Journal journal) {
        for (ScriptLoader loader : resetting) {
            for (Class<?> type : loader.initializedClasses()) {
                ResetFields.of(type).ownStatics().forEach(field -> ResetFields.reset(field, null, journal));
            }
        }
    }

    /** Undoes or redoes earlier patches. The objects are left as they are. */
    static void reinstall(Redefiner jvm, Map<LoadedFile, ScriptLoader> files) {
        List<ClassDefinition> definitions = new ArrayList<>();
        files.forEach((file, loader) -> definitions.addAll(
                FilePatch.definitions(loader, loader.file(file.unit().path()), file)));
        jvm.redefine(definitions);
        files.forEach((file, loader) -> {
            loader.install(file);
            loader.patches().add(FilePatch.costOf(file.code()));
            file.code().sites().stream()
                    .filter(site -> !site.isClass())
                    .forEach(site -> loader.callbackSite(site).setSite(site));
        });
    }

    private void install(Redefiner jvm, Function<FilePatch, LoadedFile> version) {
        jvm.redefine(files.stream()
                .flatMap(file -> FilePatch.definitions(
                        file.edit().loader(),
                        file.edit().loader().file(file.edit().unit().path()),
                        version.apply(file))
                        .stream())
                .toList());
        files.forEach(file -> file.edit().loader().install(version.apply(file)));
    }
}
