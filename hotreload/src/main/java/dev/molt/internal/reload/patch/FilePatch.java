package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LoadedFile;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.lang.instrument.ClassDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;

/**
 * One file's edit as new bytes for its loaded classes.
 *
 * @param successors from the loaded id of each old lambda site to its site in {@code after}, where it has one
 * @param cost what the JVM keeps of this patch until the loader goes, counted in lambda classes
 */
record FilePatch(FileEdit edit, LoadedFile after, Map<String, Site> successors, int cost) {
    /** The old versions of a class, and its merged constant pool, weigh about as much as this many lambda classes. */
    private static final int COST_OF_A_CLASS = 10;

    /** Builds the new bytes. No loaded class is changed yet. */
    static FilePatch of(FileEdit edit, Set<String> packageUses, BuildType buildType) throws NeedsSwap {
        int serial = edit.loader().patches().nextSerial();
        Rewritten compiled = edit.unit().rewritten(buildType);
        Map<String, ClassNode> types = ClassFiles.read(compiled.classes());
        Map<String, String> names = LambdaNames.choose(edit, types, buildType, serial);
        requireLastingSerialForms(types, names);
        ClassImages images = new ClassImages(edit.loaded().code().classes(), serial);
        new Relinker(types, names, images, edit.loader(), packageUses, buildType == BuildType.DEBUG).run();

        Map<String, byte[]> classes = new HashMap<>();
        images.all().forEach((name, image) -> classes.put(name, ClassFiles.write(image)));
        Map<Site, Site> loadedSites = new IdentityHashMap<>();
        compiled.sites()
                .forEach(site -> loadedSites.put(
                        site, site.withId(names.getOrDefault(site.host() + "." + site.id(), site.id()))));
        Rewritten code = new Rewritten(
                classes,
                compiled.sites().stream().map(loadedSites::get).toList(),
                compiled.initializers(),
                compiled.finalStatics(),
                compiled.constants());

        Map<String, Site> successors = new HashMap<>();
        edit.sites()
                .forEach((old, site) ->
                        successors.put(edit.loaded().loadedName(old.host(), old.id()), loadedSites.get(site)));
        // A site that has kept its id is its own successor, even where it is one of several copies.
        code.sites().forEach(site -> successors.put(site.id(), site));
        return new FilePatch(edit, edit.loaded().patched(edit.unit(), code, names), successors, costOf(code));
    }

    static int costOf(Rewritten code) {
        return COST_OF_A_CLASS + code.sites().size();
    }

    /** Links the loader to what the new code names, and defines and verifies the new companions. The old code sees neither. */
    void load(Generation next) {
        next.link(edit.unit().path());
        Map<String, byte[]> before = edit.loaded().code().classes();
        List<Class<?>> companions = after.code().classes().entrySet().stream()
                .filter(each -> !before.containsKey(each.getKey()))
                .<Class<?>>map(each -> edit.loader().define(edit.loader().fitted(edit.loaded(), each.getValue())))
                .toList();
        companions.forEach(ScriptLoader::verify);
        edit.loader().patches().add(cost);
    }

    /** The classes whose bytes differ between the two versions, with the bytes of {@code wanted}. */
    static List<ClassDefinition> definitions(ScriptLoader loader, LoadedFile present, LoadedFile wanted) {
        List<ClassDefinition> definitions = new ArrayList<>();
        wanted.code().classes().forEach((name, bytes) -> {
            // A companion that the present version lacks is either new, or was last used by another version.
            if (!Arrays.equals(bytes, present.code().classes().get(name))) {
                definitions.add(new ClassDefinition(loader.load(name), loader.fitted(wanted, bytes)));
            }
        });
        return definitions;
    }

    /** A serializable lambda is read back by the name that the compiler gave its body, in the class where the compiler put it. */
    private static void requireLastingSerialForms(Map<String, ClassNode> types, Map<String, String> names)
            throws NeedsSwap {
        boolean serializable = types.values().stream()
                .anyMatch(type -> type.methods.stream().anyMatch(method -> method.name.equals("$deserializeLambda$")));
        if (serializable
                && names.entrySet().stream().anyMatch(name -> !name.getKey().endsWith("." + name.getValue()))) {
            throw new NeedsSwap("lambdas came, went or moved beside a serializable one");
        }
    }
}
