package dev.molt.internal.reload.cache;

import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.plan.ClassLinks;
import dev.molt.internal.reload.plan.Unit;
import dev.molt.internal.reload.rewrite.Rewritten;
import dev.molt.internal.reload.source.Diagnostic;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads a unit as a cache entry. The format needs no version, as an entry's name depends on the build of
 * Molt that wrote it. It is written by hand because Jackson's data binding, in any format, takes about 0.2 s to read
 * its first record, and the cache is there to shorten the start.
 */
final class UnitFormat {
    private UnitFormat() {}

    static byte[] write(Unit unit) {
        EntryWriter out = new EntryWriter();
        write(unit.file(), out);
        out.map(unit.classes(), links -> write(links, out));
        Rewritten rewritten = unit.rewrittenSoFar();
        out.flag(rewritten != null);
        if (rewritten != null) {
            write(rewritten, out);
        }
        return out.finish();
    }

    /** Reads a unit from a cache entry, or returns null if the entry is damaged. */
    static @Nullable Unit parse(byte[] entry) {
        EntryReader in = EntryReader.of(entry);
        try {
            return in == null ? null : read(in);
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException malformed) {
            return null;
        }
    }

    static Unit read(EntryReader in) {
        return new Unit(readFile(in), in.map(() -> readLinks(in)), in.flag() ? readRewritten(in) : null);
    }

    private static void write(CompiledFile file, EntryWriter out) {
        out.text(file.path());
        out.text(file.sourceHash());
        out.map(file.classes(), out::bytes);
        out.texts(file.types());
        out.texts(file.scripts());
        out.texts(file.names());
        out.map(file.lines(), out::number);
        out.list(file.diagnostics(), warning -> {
            out.text(warning.path());
            out.number(warning.line());
            out.number(warning.column());
            out.text(warning.message());
            out.text(warning.sourceLine());
        });
        out.text(file.api());
        out.text(file.seenApis());
    }

    private static CompiledFile readFile(EntryReader in) {
        return new CompiledFile(
                in.text(),
                in.text(),
                in.map(in::bytes),
                in.texts(),
                in.texts(),
                in.textSet(),
                in.map(in::number),
                in.fill(
                        new ArrayList<Diagnostic>(),
                        () -> new Diagnostic(false, in.text(), in.number(), in.number(), in.text(), in.text())),
                in.text(),
                in.text());
    }

    private static void write(ClassLinks links, EntryWriter out) {
        out.text(links.name());
        out.number(links.access());
        out.text(links.superName());
        out.texts(links.interfaces());
        out.texts(links.permitted());
        out.texts(links.formerNames());
        out.flag(links.isLocal());
        out.map(links.members(), out::number);
        out.texts(links.mentioned());
        out.list(links.uses(), use -> {
            out.text(use.owner());
            out.text(use.member());
            out.flag(use.viaSuper());
            out.flag(use.viaHandle());
        });
    }

    private static ClassLinks readLinks(EntryReader in) {
        return new ClassLinks(
                in.text(),
                in.number(),
                in.text(),
                in.texts(),
                in.texts(),
                in.texts(),
                in.flag(),
                in.map(in::number),
                in.textSet(),
                in.fill(
                        new ArrayList<ClassLinks.Use>(),
                        () -> new ClassLinks.Use(in.text(), in.text(), in.flag(), in.flag())));
    }

    private static void write(Rewritten rewritten, EntryWriter out) {
        out.map(rewritten.classes(), out::bytes);
        out.list(rewritten.sites(), site -> write(site, out));
        out.map(rewritten.initializers(), initializer -> {
            out.text(initializer.fingerprint());
            out.text(initializer.kind().name());
            out.texts(initializer.enumsListed());
            out.texts(initializer.staticsRead());
            out.flag(initializer.continued());
        });
        out.texts(rewritten.finalStatics());
        out.texts(rewritten.constants());
    }

    private static Rewritten readRewritten(EntryReader in) {
        return new Rewritten(
                in.map(in::bytes),
                in.fill(new ArrayList<Site>(), () -> readSite(in)),
                in.map(() -> new Initializer(
                        in.text(), Initializer.Kind.valueOf(in.text()), in.textSet(), in.textSet(), in.flag())),
                in.textSet(),
                in.textSet());
    }

    private static void write(Site site, EntryWriter out) {
        out.flag(site.isClass());
        out.text(site.host());
        out.text(site.id());
        out.text(site.member());
        out.texts(site.types());
        out.text(site.anchor());
        out.text(site.key());
        out.text(site.body());
        out.text(site.outline());
        out.texts(site.captures());
        out.texts(site.locals());
        out.texts(site.methods());
        out.text(site.place());
    }

    private static Site readSite(EntryReader in) {
        return new Site(
                in.flag(),
                in.text(),
                in.text(),
                in.text(),
                in.texts(),
                in.text(),
                in.text(),
                in.text(),
                in.text(),
                in.texts(),
                in.textSet(),
                in.textSet(),
                in.text());
    }
}
