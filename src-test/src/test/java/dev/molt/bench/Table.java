package dev.molt.bench;

/** Prints the figures of a connected game, each as soon as it is known. */
final class Table {
    private Table() {}

    static void heading(String edited, ConnectedGame game) {
        System.out.printf("%s of %,d scripts with %,d objects%n", edited, game.scripts(), game.objects());
        System.out.printf("  %-22s %8s  %-26s %8s %7s%n", "median, ms", "Molt", "beside", "", "ratio");
    }

    static void row(String what, double millis) {
        System.out.printf("  %-22s %8.2f%n", what, millis);
    }

    static void row(String what, double millis, String peer, double peerMillis) {
        System.out.printf("  %-22s %8.2f  %-26s %8.2f %7.3f%n", what, millis, peer, peerMillis, millis / peerMillis);
    }
}
