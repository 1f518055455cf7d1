package trial;

import java.util.Random;
import org.jgrapht.alg.util.NeighborCache;
import org.jgrapht.alg.shortestpath.AStarShortestPath;
import org.jgrapht.graph.*;

public class Work {
    public record Cell(int x, int y) {}
    public static class Held extends DefaultWeightedEdge {
        int uses;
        int use() { Marks.ran("held"); return ++uses; }
    }

    final DefaultListenableGraph<Cell, Held> map = new DefaultListenableGraph<>(new SimpleWeightedGraph<>(Held.class));
    final NeighborCache<Cell, Held> neighbors = new NeighborCache<>(map);
    final AStarShortestPath<Cell, Held> finder =
            new AStarShortestPath<>(map, (from, to) -> Math.abs(from.x() - to.x()) + Math.abs(from.y() - to.y()));
    final Random random = new Random(1);

    public Work() {
        map.addGraphListener(neighbors);
        for (int i = 0; i < 64; i++) map.addVertex(new Cell(i / 8, i % 8));
        for (Cell cell : map.vertexSet()) {
            if (cell.x() > 0) link(cell, new Cell(cell.x() - 1, cell.y()));
            if (cell.y() > 0) link(cell, new Cell(cell.x(), cell.y() - 1));
        }
    }

    void link(Cell from, Cell to) { map.setEdgeWeight(map.addEdge(from, to), 1 + random.nextDouble()); }

    public String step(int frame) {
        Marks.ran("driver");
        Cell from = new Cell(random.nextInt(7), 0), next = new Cell(from.x() + 1, 0);
        map.removeEdge(from, next);
        link(from, next);
        var path = finder.getPath(from, new Cell(random.nextInt(8), 7));
        return path.getVertexList() + " " + path.getEdgeList().stream().map(Held::use).toList() + neighbors.neighborsOf(from);
    }
}
