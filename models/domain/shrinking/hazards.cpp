#include "models/domain/shrinking/hazards.h"

#include "models/domain/outline/commonblocks.h"
#include "models/domain/outline/directive.h"
#include "models/domain/outline/lists.h"

namespace faultline::shrinking {
namespace {

/// In a set of what is defined, this says that the variable has been allocated.
QString storageOf(const QString& variable)
{
    return variable + u"()"_s;
}

QList<Access> accessesOfStatement(const Node& node, const WrittenArguments& arguments)
{
    const bool counts = node.is(Node::Kind::Action) || node.is(Node::Kind::Block) || node.is(Node::Kind::Branch) ||
                        node.is(Node::Kind::Declaration) || node.code.is(0, u"data");
    QList<Access> accesses = counts ? accessesOf(node, arguments) : QList<Access>();
    // A loop's header sets its variable before it tests it.
    if (const QString index = indexOfLoop(node); !index.isEmpty()) {
        accesses.removeIf(
            [&](const Access& access) { return access.name == index && access.kind == Access::Kind::Reads; });
    }
    return accesses;
}

void noteDefinition(const Node& node, const Access& access, Names& defined)
{
    if (access.kind == Access::Kind::Reads || node.code.is(0, u"deallocate")) {
        return;
    }
    if (access.kind != Access::Kind::Writes || access.rest.isEmpty() || node.code.is(0, u"allocate")) {
        defined << storageOf(access.name);
    }
    if (access.kind != Access::Kind::Allocates) {
        defined << access.name;
    }
}

/// Follows each procedure from top to bottom, and notes what it reads before anything has defined it.
class UndefinedFinder
{
public:
    UndefinedFinder(const Outline& outline, bool isRun, const WrittenArguments& arguments, Names& hazards)
        : m_arguments(arguments), m_hazards(hazards)
    {
        outline.forEach([&](const Node& node) {
            if (node.is(Node::Kind::Declaration) && node.code.find(u"allocatable pointer", node.code.all()) >= 0) {
                const QStringList names = declaredBy(node);
                m_allocatable += Names(names.begin(), names.end());
            }
            for (const Access& access : accessesOfStatement(node, arguments)) {
                noteDefinition(node, access, m_definedAnywhere);
            }
        });
        for (const File& file : outline.files) {
            // Other code may define a global variable of a program that is only built. In C, it starts as zero.
            addGlobals(file.root, !isRun || isCOrCxx(file.syntax));
        }
        for (const Node* procedure : proceduresOf(outline)) {
            followProcedure(*procedure, isRun);
        }
    }

private:
    void addShared(const QStringList& names, bool areDefined, Names& defined) const
    {
        for (const QString& name : names) {
            const Names both{name, storageOf(name)};
            defined += areDefined ? both : both & m_definedAnywhere;
        }
    }

    void addGlobals(const Node& scope, bool areDefined)
    {
        const bool isHost =
            std::ranges::any_of(scope.children, [](const Node& node) { return node.is(Node::Kind::Procedure); });
        for (const Node& node : scope.children) {
            if (!scope.is(Node::Kind::Procedure) || isHost) {
                addShared(declaredBy(node), areDefined || !node.is(Node::Kind::Declaration),
                          scope.is(Node::Kind::Procedure) ? m_ofHosts : m_globals);
            }
            if (!node.isExecutable() || (node.is(Node::Kind::Construct) && scope.is(Node::Kind::File))) {
                addGlobals(node, areDefined);
            }
        }
    }

    void followProcedure(const Node& procedure, bool isRun)
    {
        const Header header = Header::of(procedure.code);
        Names defined = m_globals + m_ofHosts;
        QStringList given;
        for (const ItemList::Item& item : header.arguments.items) {
            given << procedure.code.word(item.name);
        }
        for (const Node& node : procedure.children) {
            for (const ItemList::Item& item :
                 node.is(Node::Kind::Action) ? QList<ItemList::Item>() : ItemList::of(node).items) {
                const QString& name = node.code.word(item.name);
                if (node.is(Node::Kind::Declaration) && !node.code.is(0, u"static") && !m_arguments.contains(name)) {
                    defined -= Names{name, storageOf(name)};
                } else if (!node.is(Node::Kind::Use) && !node.code.is(0, u"dimension")) {
                    addShared({name}, !isRun || !node.code.is(0, u"common"), m_lasting);
                }
            }
            // What an inner procedure defines may be defined before any statement of its host.
            forEachNode(node, [&](const Node& each) {
                for (const Access& access :
                     node.is(Node::Kind::Procedure) ? accessesOfStatement(each, m_arguments) : QList<Access>()) {
                    noteDefinition(each, access, m_lasting);
                }
            });
        }
        defined += std::exchange(m_lasting, {});
        defined.remove(header.result);
        addShared(given, true, defined);
        follow(procedure, defined);
        const bool returnsValue = !procedure.code.isFortran() && !procedure.isMain() && header.name > 0 &&
                                  procedure.code.find(u"void", {0, header.name}) < 0;
        if (header.result.isEmpty()
                ? returnsValue && !anyNode(procedure, [](const Node& node) { return node.code.is(0, u"return"); })
                : !defined.contains(header.result)) {
            m_hazards << u"no result of "_s + procedure.name;
        }
    }

    void follow(const Node& parent, Names& defined)
    {
        for (const Node& node : parent.children) {
            for (const Access& access : accessesOfStatement(node, m_arguments)) {
                const bool touchesStorage =
                    access.kind == Access::Kind::Reads ||
                    (access.kind == Access::Kind::Writes && !access.rest.isEmpty() && !node.code.is(0, u"allocate"));
                if ((access.kind == Access::Kind::Reads && !defined.contains(access.name)) ||
                    (touchesStorage && m_allocatable.contains(access.name) &&
                     !defined.contains(storageOf(access.name)))) {
                    m_hazards << undefinedHazard(access.name);
                }
                if (access.kind == Access::Kind::MayWrite && node.code.is(0, u"call")) {
                    noteIfUnallocated(access.name, defined);
                }
                noteDefinition(node, access, defined);
            }
            if (node.is(Node::Kind::Construct)) {
                followConstruct(node, defined);
            } else if (node.is(Node::Kind::Block) && node.keyword() == u"if") {
                followBranches(node, defined);
            } else if (node.isExecutable() || node.is(Node::Kind::Branch)) {
                follow(node, defined);
            }
        }
    }

    /// A procedure or a device may be meant to allocate it, but then the original has this hazard too.
    void noteIfUnallocated(const QString& name, const Names& defined)
    {
        if (m_allocatable.contains(name) && !defined.contains(storageOf(name))) {
            m_hazards << u"unallocated "_s + name;
        }
    }

    /// After an `if`, only that is defined which each of its ways defines.
    void followBranches(const Node& node, Names& defined)
    {
        Node first = node;
        first.children.removeIf([](const Node& child) { return child.is(Node::Kind::Branch); });
        Names always = defined;
        follow(first, always);
        bool hasElse = false;
        for (const Node& branch : node.children.mid(first.children.size())) {
            Names own = defined;
            follow({.children = {branch}}, own);
            always &= own;
            hasElse = branch.code.find(u"if elseif", branch.code.all()) < 0;
        }
        defined = hasElse ? always : always & defined;
    }

    void followConstruct(const Node& node, Names& defined)
    {
        const Directive directive = Directive::of(node.code);
        Names copies; // What is written to these is lost with the construct.
        Names kept;
        Names initialised;
        const Names before = defined;
        for (const Clause& clause : directive.clauses) {
            const Names names(clause.variables.begin(), clause.variables.end());
            (isOneOf(clause.name, u"private firstprivate") ? copies : kept) += names;
            initialised += clause.name == u"firstprivate" ? names : Names();
            defined -= clause.leavesUndefined() ? names : Names();
            for (const QString& name : clause.maps() ? names : Names()) {
                noteIfUnallocated(name, before);
            }
            if (clause.name.endsWith(u"reduction") || clause.name == u"firstprivate") {
                for (const QString& name : names - before) {
                    m_hazards << undefinedHazard(name);
                }
            }
        }
        defined += initialised & before;
        follow(node, defined);
        forEachNode(node, [&](const Node& each) {
            for (const Access& access : accessesOfStatement(each, m_arguments)) {
                const bool isCopy = copies.contains(access.name) || (directive.runsOnDevice() && access.rest.isEmpty());
                if (isCopy && access.kind == Access::Kind::Writes && !kept.contains(access.name)) {
                    defined.remove(access.name);
                }
            }
        });
    }

    const WrittenArguments& m_arguments;
    Names& m_hazards;
    Names m_allocatable;
    Names m_definedAnywhere;
    Names m_globals;
    Names m_ofHosts;
    Names m_lasting; ///< These have a value when the present procedure starts, although it declares them.
};

/// Finds the writes in a parallel region that its threads may make to the same place.
class RaceFinder
{
public:
    RaceFinder(const Outline& outline, const WrittenArguments& arguments, Names& hazards)
        : m_arguments(arguments), m_hazards(hazards)
    {
        Names ofThreads;
        outline.forEach([&](const Node& node) {
            ofThreads += node.isDirective() && node.code.is(1, u"threadprivate") ? namesBelow(node) : Names();
        });
        for (const File& file : outline.files) {
            Region serial{.own = ofThreads};
            follow(file.root, serial);
        }
    }

private:
    struct Region {
        bool isParallel = false;
        int loopsToShare = 0; ///< This many of the next loops are divided among the threads.
        Names own;            ///< Each thread has its own copy of these.
        Names reduced;
        Names tested; ///< The conditions around the present statement have these.
        /// For each loop that is divided, this has its variable and those that are computed from it.
        QList<Names> indices;
        QHash<QString, QString> written; ///< This has the subscripts with which each shared array is written.
    };

    void follow(const Node& parent, Region& region)
    {
        for (const Node& node : parent.children) {
            if (node.is(Node::Kind::Construct)) {
                followConstruct(node, region);
                continue;
            }
            const QString index = indexOfLoop(node);
            const bool isShared = region.loopsToShare > 0 && !index.isEmpty();
            if (isShared) {
                --region.loopsToShare;
                region.indices << Names{index};
            }
            if (isShared || (!index.isEmpty() && (node.code.isFortran() || !node.code.is(3, u"=")))) {
                region.own << index;
            }
            if (region.isParallel) {
                noteStatement(node, region);
            }
            const Names tested = region.tested;
            region.tested += node.is(Node::Kind::Block) && !node.isLoop() ? namesBelow({.code = node.code}) : Names();
            follow(node, region);
            region.tested = tested;
        }
    }

    void followConstruct(const Node& node, const Region& outer)
    {
        const Directive directive = Directive::of(node.code);
        Region region = outer;
        const Clause* count = directive.clause(u"num_threads num_gangs");
        if (directive.has(u"atomic critical single master masked ordered section workshare")) {
            region = {};
        } else if (directive.has(u"parallel teams simd task taskloop loop") && !directive.clause(u"seq") &&
                   !(count && count->items == QStringList{u"1"_s})) {
            region.isParallel = true;
        }
        if (directive.takesLoop() && !directive.clause(u"seq")) {
            const Clause* collapse = directive.clause(u"collapse");
            region.loopsToShare = collapse ? collapse->items.value(0).toInt() : 1;
        }
        for (const Clause& clause : directive.clauses) {
            // A copy for a whole target region, or for an outer loop, is shared by the threads within.
            if (clause.privatises() && directive.name() != u"target") {
                region.own += Names(clause.variables.begin(), clause.variables.end());
            }
            if (clause.name.endsWith(u"reduction")) {
                region.reduced += Names(clause.variables.begin(), clause.variables.end());
            }
        }
        follow(node, region);
    }

    void noteStatement(const Node& node, Region& region)
    {
        const QStringList declared = declaredBy(node);
        region.own += Names(declared.begin(), declared.end());
        const Names names = namesBelow({.code = node.code});
        const QList<Access> accesses = accessesOfStatement(node, m_arguments);
        for (const Access& access : accesses | std::views::reverse) {
            const bool isWritten = access.kind == Access::Kind::Writes || access.kind == Access::Kind::MayWrite;
            const QString subscripts = node.code.textOf(access.rest);
            // If a reduction's variable is overwritten, the result depends on the number of threads.
            const auto readsIt = [&](const Access& other) {
                return other.name == access.name && other.kind == Access::Kind::Reads;
            };
            if (access.kind == Access::Kind::Writes && region.reduced.contains(access.name) &&
                !region.tested.contains(access.name) && std::ranges::none_of(accesses, readsIt)) {
                m_hazards << u"overwritten "_s + access.name;
            }
            if (isWritten && region.own.contains(access.name)) {
                for (Names& index : region.indices) {
                    index += index.intersects(names) ? Names{access.name} : Names();
                }
            } else if (isWritten) {
                const Names used = namesBelow({.code = node.code.withText(subscripts)});
                if (region.indices.isEmpty() ||
                    !std::ranges::all_of(region.indices, [&](const Names& index) { return index.intersects(used); })) {
                    m_hazards << u"race for %1 at %2"_s.arg(access.name).arg(node.id);
                }
                region.written[access.name] = subscripts;
            } else if (region.written.value(access.name, subscripts) != subscripts) {
                m_hazards << u"dependence on "_s + access.name;
            }
        }
    }

    const WrittenArguments& m_arguments;
    Names& m_hazards;
};

} // namespace

QString undefinedHazard(const QString& variable)
{
    return u"undefined "_s + variable;
}

Names hazardsOf(const Outline& outline, bool isRun)
{
    const WrittenArguments arguments = writtenArgumentsOf(outline);
    Names hazards;
    const Outline spelt = withBlocksSpeltOut(outline, outline);
    const UndefinedFinder undefined(spelt, isRun, arguments, hazards);
    const RaceFinder races(spelt, arguments, hazards);
    return hazards;
}

} // namespace faultline::shrinking
